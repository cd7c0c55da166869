package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/shared/labelfile"
)

// imported is what an import command has added.
type imported struct {
	Footage  *ingest.Report   `json:"footage,omitzero"`
	Labels   []labelFile      `json:"labels,omitzero"`
	Models   []string         `json:"models,omitzero"`
	Sensors  []library.Sensor `json:"sensors,omitzero"`
	Wearers  []allotment      `json:"wearers,omitzero"`
	Proposed *proposed        `json:"proposed,omitzero"`
}

type labelFile struct {
	Path string `json:"path"`
	library.LabelsImported
}

// missing counts the files that are not in the Library, though they were to be imported.
func (result imported) missing() (count int) {
	if result.Footage != nil {
		count = result.Footage.Failed
	}
	for _, w := range result.Wearers {
		count += w.missing()
	}
	return count
}

func printFootage(c console, prefix string, r *ingest.Report) {
	for _, problem := range r.Problems {
		fmt.Fprintln(c.log, "Skipped", problem)
	}
	if unnamed := r.Failed - len(r.Problems); unnamed > 0 {
		fmt.Fprintf(c.log, "Skipped %d more.\n", unnamed)
	}
	if r.Lapses > 0 {
		c.warn(counted(r.Lapses, "time-lapse video does", "time-lapse videos do") + " not record a speed, so only the playing time counts")
	}
	parts := []string{"Added " + counted(r.Added, "file", "files")}
	if len(r.Dates) == 1 && r.Added > 0 {
		parts[0] += fmt.Sprintf(" on %s", r.Dates[0])
	} else if len(r.Dates) > 1 && r.Added > 0 {
		parts[0] += fmt.Sprintf(" on %d days, from %s to %s", len(r.Dates), r.Dates[0], r.Dates[len(r.Dates)-1])
	}
	if r.Restored > 0 {
		parts = append(parts, "brought back what was deleted from "+counted(r.Restored, "video", "videos"))
	}
	if known := r.Known - r.Restored; known > 0 {
		parts = append(parts, counted(known, "was", "were")+" already in the Library")
	}
	if r.Mended > 0 {
		parts = append(parts, counted(r.Mended, "damaged copy was", "damaged copies were")+" replaced")
	}
	if r.ByProducts > 0 {
		parts = append(parts, counted(r.ByProducts, "by-product was", "by-products were")+" left out (previews, copies and sidecars)")
	}
	if r.Deleted > 0 {
		parts = append(parts, counted(r.Deleted, "was", "were")+" deleted earlier and left out"+map[bool]string{true: " (--again brings them back)"}[r.Wearer == 0])
	}
	if r.Failed > 0 {
		parts = append(parts, counted(r.Failed, "was", "were")+" skipped and NOT copied")
	}
	if r.Added > 0 || len(parts) > 1 { // otherwise an error says why
		fmt.Fprintf(c.out, "%s%s.\n", prefix, strings.Join(parts, "; "))
	}
	if r.Held {
		fmt.Fprintf(c.log, "%sThe team and its exports have none of this until the wearer has released it.\n", prefix)
	}
	if len(r.Together) > 0 {
		c.warn(fmt.Sprintf("the folders %s were filmed at the same time, and now count as one person's. "+
			"If they are different people's, import them with --study NAME, and delete these days in the page", labelfile.Some(r.Together)))
	}
}

func (result imported) print(c console) {
	if result.Footage != nil {
		printFootage(c, "", result.Footage)
	}
	for _, w := range result.Wearers {
		if w.Footage != nil {
			printFootage(c, w.Wearer+": ", w.Footage)
		}
	}
	for _, s := range result.Sensors {
		fmt.Fprintf(c.out, "Added the sensor %s, with %s.\n", s.Name, strings.Join(s.Channels, ", "))
	}
	for _, file := range result.Labels {
		for _, reason := range file.Skipped {
			fmt.Fprintf(c.log, "Skipped %s: %s\n", file.Path, reason)
		}
		for _, note := range file.Notes {
			c.warn(file.Path + ": " + note)
		}
		fmt.Fprintf(c.out, "Added %s from %s.\n", counted(file.Added, "label", "labels"), file.Path)
	}
	for _, path := range result.Models {
		fmt.Fprintf(c.out, "%s now proposes labels, until it is removed in the Library's page.\n", path)
	}
	if p := result.Proposed; p != nil && p.Minutes > 0 {
		fmt.Fprintf(c.out, "Proposed activities for %.0f%% of the time worn.\n", 100*p.Minutes/p.Wear)
	}
}

// watchImport runs an import and shows its progress. The report is nil only if it cannot be read.
func watchImport(ctx context.Context, c console, user library.User, id int64, ex extract.Extractor) (*ingest.Report, error) {
	done := make(chan error, 1)
	go func() { done <- user.RunImport(ctx, id, ex) }()

	var (
		stage    ingest.Stage
		progress atomic.Int64
		stop     = func() {}
	)
	defer func() { stop() }()
	for {
		select {
		case err := <-done:
			report, readErr := findImport(context.WithoutCancel(ctx), user, id)
			return report, cmp.Or(err, readErr)
		case <-time.After(200 * time.Millisecond):
		}
		report, err := findImport(ctx, user, id)
		if err != nil || report.Total == 0 {
			continue
		}
		if progress.Store(int64(report.Progress)); report.Stage != stage {
			stop()
			if stage = report.Stage; stage == ingest.Copying {
				fmt.Fprintf(c.log, "Reading %s.\n", counted(report.Total, "file", "files"))
			} else {
				fmt.Fprintln(c.log, "Analysing the footage.")
			}
			stop = c.track("", func() int64 { return int64(report.Total) }, progress.Load)
		}
	}
}

func findImport(ctx context.Context, user library.User, id int64) (*ingest.Report, error) {
	reports, err := user.Imports(ctx)
	if i := slices.IndexFunc(reports, func(r ingest.Report) bool { return r.ID == id }); i >= 0 {
		return &reports[i], nil
	}
	return nil, cmp.Or(err, errors.New("the import was dismissed in the Library's page"))
}
