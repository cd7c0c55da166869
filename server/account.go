package main

import (
	"context"
	"errors"
)

type accountCmd struct{}

func (*accountCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
