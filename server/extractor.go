package main

import (
	"context"
	"errors"
)

type extractorCmd struct{}

func (*extractorCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
