package main

import (
	"context"
	"errors"
)

type doctorCmd struct{}

func (*doctorCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
