package main

import (
	"context"
	"errors"
	"fmt"

	"egolens/server/internal/library"
	"egolens/server/internal/library/backup"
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
	if !library.Exists(from) {
		return fmt.Errorf("there is no Library in %s; check the folder", from)
	}
	if !library.Exists(to) { // otherwise Backup refuses
		fmt.Fprintf(c.log, "Copying the Library in %s, and checking each file.\n", from)
	}
	report, err := library.Backup(ctx, from, to)
	switch {
	case errors.Is(err, fault.Full):
		return fmt.Errorf("the disk of %s is full, so no copy was made; free some space there, or name another place", to)
	case err != nil:
		return err
	case cmd.JSON:
		err = printJSON(c.out, report)
	default:
		printBackup(c, to, report)
	}
	if err == nil && len(report.Damaged) > 0 {
		return exitError{exitSkipped, fmt.Errorf("the copy is whole but for %s; import the originals into the Library again to mend it",
			counted(len(report.Damaged), "damaged file", "damaged files"))}
	}
	return err
}

func printBackup(c console, to string, report backup.Report) {
	fmt.Fprintf(c.out, "%s now holds %s and %s.\n", to, counted(report.Accounts, "account", "accounts"), counted(report.Files, "file", "files"))
	if report.InPlace > 0 {
		fmt.Fprintf(c.out, "It only refers to %s imported in place; back up that archive yourself.\n", counted(report.InPlace, "file", "files"))
	}
	for _, damage := range report.Damaged {
		fmt.Fprintln(c.out, "Damaged:", damage)
	}
}
