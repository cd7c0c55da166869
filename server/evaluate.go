package main

import (
	"context"
	"errors"
)

type evaluateCmd struct{}

func (*evaluateCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
