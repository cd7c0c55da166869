package main

import (
	"context"
	"errors"
)

type trainCmd struct{}

func (*trainCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
