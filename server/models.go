package main

import (
	"context"
	"errors"
)

type modelsCmd struct{}

func (*modelsCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
