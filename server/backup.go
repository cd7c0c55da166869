package main

import (
	"context"
	"errors"
	"fmt"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
)

type backupCmd struct {
	Folder string `arg:"" type:"path" help:"A new folder for the copy or, with --restore, the copy."`
	dataFlag
	Restore bool `help:"Copy the other way: from the backup into --data, which must hold no Library."`
	JSON    bool `help:"Print the result as JSON."`
}

func (cmd *backupCmd) Run(ctx context.Context, c console) error {
	from, to := cmd.Data, cmd.Folder
	if cmd.Restore {
		from, to = to, from
	}
	lib, err := openLibrary(ctx, from)
	if err != nil {
		return err
	}
	defer lib.Close()
	if !library.Exists(to) { // otherwise Backup refuses
		fmt.Fprintf(c.log, "Copying the Library in %s, and checking each file.\n", from)
	}
	copied, err := lib.Backup(ctx, to)
	switch {
	case errors.Is(err, fault.Full):
		return fmt.Errorf("the disk of %s is full, so no copy was made; free some space there, or name another place", to)
	case err != nil:
		return err
	case cmd.JSON:
		return printJSON(c.out, copied)
	}
	fmt.Fprintf(c.out, "%s now holds %s and %s.\n", to, counted(copied.Accounts, "account", "accounts"), counted(copied.Files, "file", "files"))
	if copied.InPlace > 0 {
		fmt.Fprintf(c.out, "It only refers to %s imported in place; back up that archive yourself.\n", counted(copied.InPlace, "file", "files"))
	}
	return nil
}
