package main

import (
	"context"
	"errors"
)

type backupCmd struct{}

func (*backupCmd) Run(context.Context, console) error { return errors.ErrUnsupported }
