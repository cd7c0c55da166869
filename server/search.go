package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

type searchCmd struct {
	Words []string `arg:"" optional:"" help:"What the camera saw, such as \"washing the dishes\". Filters work without any."`
	userFlags
	From       diary.Date `group:"Filters" placeholder:"2026-03-01" help:"The first day."`
	To         diary.Date `group:"Filters" placeholder:"2026-03-07" help:"The last day."`
	After      string     `group:"Filters" placeholder:"18:00" help:"The earliest time of day."`
	Before     string     `group:"Filters" placeholder:"22:30" help:"The latest time of day."`
	Activity   string     `group:"Filters" placeholder:"NAME" help:"Only this activity and those beneath it, labelled or proposed."`
	Tag        string     `group:"Filters" xor:"tag" placeholder:"NAME" help:"Only the pictures with this tag."`
	Favourites bool       `group:"Filters" xor:"tag" help:"Only your favourites."`
	Newest     bool       `help:"Put the newest good match first, not the best."`
	Limit      int        `short:"n" default:"20" placeholder:"N" help:"The most hits to print (${default})."`
	JSON       bool       `help:"Print the hits as JSON."`
	extractorFlags
}

func (cmd *searchCmd) Run(ctx context.Context, c console) error {
	filter, err := cmd.filter()
	if err != nil {
		return err
	}
	lib, err := openLibrary(ctx, cmd.Data)
	if err != nil {
		return err
	}
	defer lib.Close()
	account, err := lib.FindAccount(ctx, cmd.User)
	if err != nil {
		return err
	}
	var ex extract.Watched
	if filter.Words != "" {
		shared, err := cmd.open(ctx, c)
		if err != nil {
			return err
		}
		defer shared.Close()
		ex = shared
	}

	// Searching first finds any fault in the words or filters before indexing, which can take hours.
	user := lib.As(account.ID)
	found, err := user.Search(ctx, filter, ex)
	if err == nil && found.Unindexed > 0 {
		if err = finishIndexing(ctx, c, user, ex, store.Indexed); err == nil {
			found, err = user.Search(ctx, filter, ex)
		}
	}
	if err != nil {
		return err
	}
	fmt.Fprint(c.log, remarksOn(found))
	if cmd.JSON {
		return printJSON(c.out, searchHits(found))
	}
	return printHits(c.out, found)
}

func (cmd *searchCmd) filter() (library.Filter, error) {
	filter := library.Filter{
		Period: library.Period{From: cmd.From, To: cmd.To},
		Words:  strings.TrimSpace(strings.Join(cmd.Words, " ")),
		After:  cmd.After, Before: cmd.Before, Activity: cmd.Activity, Tag: cmd.Tag,
	}
	if cmd.Favourites {
		filter.Tag = library.Favourite
	}
	switch {
	case filter == library.Filter{}:
		return filter, errors.New(`the search is empty; give some words, as in egolens search "washing the dishes", or a filter`)
	case cmd.Limit < 1 || cmd.Limit > library.MaxHits:
		return filter, fmt.Errorf("--limit is %d; give a number from 1 to %d", cmd.Limit, library.MaxHits)
	}
	filter.Episodes, filter.NewestFirst, filter.Limit = filter.Words == "", filter.Words == "" || cmd.Newest, cmd.Limit
	return filter, nil
}

// remarksOn returns the lines that say what the hits themselves do not.
func remarksOn(found library.Found) (text string) {
	if found.Unindexed > 0 {
		text = fmt.Sprintf("%s not fully indexed, so some moments may be missing.\n", counted(found.Unindexed, "day is", "days are"))
	}
	switch good := found.Total - found.Weak; {
	case found.Total == 0:
		text += "Nothing was found; widen the filters, or import some footage.\n"
	case good == 0:
		text += "Nothing matches well. These are the closest.\n"
	case good > len(found.Hits):
		text += fmt.Sprintf("These are the first %d of %d; --limit prints more.\n", len(found.Hits), good)
	}
	return text
}

// searchHit is a hit as --json prints it.
type searchHit struct {
	Path string `json:"path"`
	// Start and End are seconds into a video, and clock times for photos.
	Start any `json:"start"`
	End   any `json:"end"`
	// Score is 0 in a search by filters alone.
	Score float64 `json:"score"`
	// Time is on the clock, for video too.
	Time  string  `json:"time"`
	Label *string `json:"label"`
}

func searchHits(found library.Found) []searchHit {
	hits := []searchHit{}
	for _, hit := range found.Hits {
		stamp := func(at int64) string { return clockOf(hit, at).Format(time.RFC3339) }
		file := fileOf(hit)
		out := searchHit{Path: file.Path, Start: stamp(hit.Start), End: stamp(hit.End), Score: math.Round(hit.Score*1e4) / 1e4, Time: stamp(hit.Time)}
		if seconds := file.Seconds; seconds != nil {
			out.Start, out.End = math.Round(seconds.Start*1000)/1000, math.Round(seconds.End*1000)/1000
		}
		if hit.Activity != "" {
			out.Label = &hit.Activity
		}
		hits = append(hits, out)
	}
	return hits
}

// printHits writes a line for each hit: its score, time, label and file.
func printHits(w io.Writer, found library.Found) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.DiscardEmptyColumns)
	for _, hit := range found.Hits {
		var score, hours, seconds string
		if hit.Score > 0 {
			score = fmt.Sprintf("%.2f", hit.Score)
		}
		if hit.Weak {
			score += " (weak)"
		}
		if !hit.Untimed {
			hours = clockOf(hit, hit.Start).Format(time.TimeOnly) + " to " + clockOf(hit, hit.End).Format(time.TimeOnly)
		}
		if s := fileOf(hit).Seconds; s != nil {
			seconds = fmt.Sprintf(", %.0f to %.0f s", s.Start, s.End)
		}
		label := harmless(hit.Activity)
		if hit.Proposed {
			label += "?"
		}
		fmt.Fprintf(table, "%s\v%s\v%s\v%s\v%s%s\n", score, hit.Date, hours, label, harmless(fileOf(hit).Path), seconds)
	}
	return table.Flush()
}

// fileOf returns a hit's file, which is empty for a video whose import has not read it yet.
func fileOf(hit library.Hit) *library.HitFile { return cmp.Or(hit.File, &library.HitFile{}) }

// clockOf returns a time in a hit's zone.
func clockOf(hit library.Hit, at int64) time.Time {
	return time.UnixMilli(at).In(store.Recording{Zone: hit.Zone}.Location())
}

// harmless returns a user's text in a form that cannot steer the terminal.
func harmless(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
