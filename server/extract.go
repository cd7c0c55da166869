package main

import (
	"context"
	"errors"
)

type extractCmd struct{}

func (*extractCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
