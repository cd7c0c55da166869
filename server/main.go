// Egolens recognises daily activities in webcam, wearable-camera and lifelog footage.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// The Makefile sets these.
var (
	version = "unknown"
	// ffmpegDir is where set-up put ffmpeg, if that is off the user's PATH.
	ffmpegDir string
)

type cli struct {
	Serve     serveCmd     `cmd:"" group:"Use" help:"Serve the Studio and the Library, and open them in a browser."`
	Demo      demoCmd      `cmd:"" group:"Use" help:"Draw footage, then train and score on it. Needs no camera, browser or data."`
	Extract   extractCmd   `cmd:"" group:"Research" help:"Write the vectors of videos and photos as NumPy files."`
	Evaluate  evaluateCmd  `cmd:"" group:"Research" help:"Score a recipe on held-out parts of a labelled dataset."`
	Train     trainCmd     `cmd:"" group:"Research" help:"Train a model on a labelled dataset."`
	Classify  classifyCmd  `cmd:"" group:"Research" help:"Name the activities in videos and photos."`
	Import    importCmd    `cmd:"" group:"Library" help:"Add photos, videos or labels to the Library."`
	Search    searchCmd    `cmd:"" group:"Library" help:"Find moments in the Library by describing them."`
	Export    exportCmd    `cmd:"" group:"Library" help:"Write the Library's labels and time budgets."`
	Backup    backupCmd    `cmd:"" group:"Library" help:"Make a consistent copy of the Library."`
	Account   accountCmd   `cmd:"" group:"Library" help:"List and add accounts, and issue sign-in links."`
	Extractor extractorCmd `cmd:"" group:"Machine" help:"Run extraction alone, for other machines to use."`
	Models    modelsCmd    `cmd:"" group:"Machine" help:"List the networks' weights, and fetch them for offline use."`
	Doctor    doctorCmd    `cmd:"" group:"Machine" help:"Check this installation and name the remedy for each fault."`
	Version   versionCmd   `cmd:"" group:"Machine" help:"Print the version."`
}

func main() {
	if ffmpegDir != "" {
		os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+ffmpegDir)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], console{os.Stdout, os.Stderr})
	interrupted := ctx.Err() != nil
	stop()
	switch {
	case err != nil && interrupted:
		fmt.Fprintln(os.Stderr, "egolens: interrupted")
		os.Exit(130)
	case err != nil:
		fmt.Fprintln(os.Stderr, "egolens:", err)
		os.Exit(statusOf(err))
	}
}

// statusOf returns the exit status for an error.
func statusOf(err error) int {
	exit, _ := errors.AsType[exitError](err)
	return cmp.Or(exit.status, 1)
}

// exitError is an error with an exit status of its own.
type exitError struct {
	status int
	error
}

func run(ctx context.Context, args []string, c console) error {
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "--version" {
		args = []string{"version"}
	}
	command, err := newParser(c).Parse(args)
	if err != nil {
		return fmt.Errorf("%w; see egolens --help", err)
	}
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run(c)
	choosesBackbone := slices.ContainsFunc(command.Flags(), func(flag *kong.Flag) bool { return flag.Name == "backbone" })
	if choosesBackbone && wire.MissingTower(err) == feature.PictureTower {
		return fmt.Errorf("%w. To learn from examples without SigLIP 2, use --backbone efficientnet-b0", err)
	}
	return err
}

func newParser(c console) *kong.Kong {
	return kong.Must(new(cli),
		kong.Name("egolens"),
		kong.Description("Recognise daily activities in webcam, wearable-camera and lifelog footage."),
		kong.Vars{"data": defaultDataDir()},
		recipeVars, datasetVars,
		kong.KindMapper(reflect.String, kong.MapperFunc(verbatim)),
		kong.NamedMapper("path", kong.MapperFunc(verbatim)),
		kong.Writers(c.out, c.log),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)
}
