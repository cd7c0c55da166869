// Tstypes writes the TypeScript types of the JSON that Go sends to the pages.
// It runs in the repository's root. With -check it writes nothing, and fails if a file is out of date.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
)

// files says, for each file, which Go types it starts from and what they are
// called there. The types that those refer to follow, under their own names.
var files = map[string]map[string]string{
	"frontend/src/engine/types.ts": {
		"egolens/wasm/backlog.State":          "Backlog",
		"egolens/wasm/classroom.MemberState":  "Member",
		"egolens/wasm/classroom.PhoneState":   "Phone",
		"egolens/wasm/classroom.PupilState":   "Pupil",
		"egolens/wasm/classroom.RoomState":    "Room",
		"egolens/wasm/figure.State":           "Figure",
		"egolens/shared/link.Phase":           "ConnectionPhase",
		"egolens/shared/link.Status":          "Connection",
		"egolens/wasm/live.Answer":            "Live",
		"egolens/wasm/outcome.Report":         "Report",
		"egolens/wasm/phrases.State":          "Phrases",
		"egolens/wasm/projects.Entry":         "ProjectEntry",
		"egolens/wasm/recorder.Phase":         "RecordingPhase",
		"egolens/wasm/review.Kind":            "ReviewKind",
		"egolens/wasm/review.PhotoTime":       "PhotoTime",
		"egolens/wasm/review.State":           "Review",
		"egolens/wasm/source.Kind":            "SourceKind",
		"egolens/wasm/source.State":           "Source",
		"egolens/wasm/studio.State":           "State",
		"egolens/wasm/workspace.Codebook":     "Codebook",
		"egolens/wasm/workspace.Frame":        "Frame",
		"egolens/wasm/workspace.HistoryState": "History",
		"egolens/wasm/workspace.ModelState":   "Model",
		"egolens/wasm/workspace.ProjectState": "Project",
		"egolens/shared/practice.Activity":    "Move",
		"egolens/shared/room.Model":           "ClassModel",
		"egolens/shared/feature.Streams":      "Streams",
		"egolens/wasm/project.Take":           "Take",
	},
	"frontend/src/ui/types.ts": {
		"egolens/server/internal/web.Weights": "Weights",
		"egolens/shared/wire.DownloadState":   "DownloadState",
	},
	"frontend/src/library/types.ts": {
		"egolens/server/internal/web/account.Visitor":     "Visitor",
		"egolens/server/internal/library.Clip":            "Clip",
		"egolens/server/internal/library.Excerpt":         "Excerpt",
		"egolens/server/internal/library.ExcerptPlan":     "ExcerptPlan",
		"egolens/server/internal/library.FavouriteMoment": "Favourite",
		"egolens/server/internal/library.Overview":        "Overview",
		"egolens/server/internal/library.Retiming":        "Retiming",
		"egolens/server/internal/library.Move":            "Move",
		"egolens/server/internal/library.Comparison":      "Comparison",
		"egolens/server/internal/library.Day":             "Day",
		"egolens/server/internal/library.Edit":            "Edit",
		"egolens/server/internal/library.Entry":           "Entry",
		"egolens/server/internal/library.Export":          "Export",
		"egolens/server/internal/library.Filter":          "Filter",
		"egolens/server/internal/library.Found":           "Found",
		"egolens/server/internal/library.Indexing":        "Indexing",
		"egolens/server/internal/library.LabelsImported":  "LabelsImported",
		"egolens/server/internal/library.Model":           "Model",
		"egolens/server/internal/library.NameChange":      "NameChange",
		"egolens/server/internal/library.Period":          "Period",
		"egolens/server/internal/library.Results":         "Results",
		"egolens/server/internal/library.TaggedMoment":    "Moment",
		"egolens/server/internal/library.Timeline":        "DayView",
		"egolens/server/internal/library.Study":           "Study",
		"egolens/server/internal/library.Deal":            "Deal",
		"egolens/server/internal/library.Dealt":           "Dealt",
		"egolens/server/internal/library.DayProgress":     "DayProgress",
		"egolens/server/internal/library.Disputes":        "Disputes",
		"egolens/server/internal/library.Enrolment":       "Enrolment",
		"egolens/server/internal/library.Pairing":         "Pairing",
		"egolens/server/internal/library.Queue":           "Queue",
		"egolens/server/internal/library.Reopening":       "Reopening",
		"egolens/server/internal/library.StudyResults":    "StudyResults",
		"egolens/server/internal/library.Trace":           "Trace",
		"egolens/server/internal/library/store.Member":    "Member",
		"egolens/server/internal/library/store.Receipt":   "Receipt",
		"egolens/server/internal/library/store.LogEntry":  "LogEntry",
		"egolens/server/internal/library/store.LogFilter": "LogFilter",
		"egolens/server/internal/library/store.Sensor":    "Sensor",
		"egolens/server/internal/library/store.Study":     "StudyRules",
		"egolens/server/internal/library/ingest.Options":  "ImportOptions",
		"egolens/server/internal/library/ingest.Report":   "ImportReport",
		"egolens/server/internal/library/store.Kind":      "Kind",
		"egolens/server/internal/library/store.Stage":     "ImportStage",
		"egolens/shared/codebook.Book":                    "CodeBook",
		"egolens/shared/diary.Event":                      "DayEvent",
		"egolens/shared/diary.Rename":                     "Rename",
		"egolens/shared/timeline.Span":                    "Seconds",
	},
}

// builtIn lists the Go types that reach a page as something other than their fields.
var builtIn = map[string]string{
	"egolens/wasm/media.Picture": "Blob",
	"egolens/wasm/media.File":    "File",
}

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "fail if a file is out of date")
	flag.Parse()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := update(path, *check); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

func update(path string, check bool) error {
	text, err := generate(files[path])
	if err != nil {
		return err
	}
	if old, _ := os.ReadFile(path); bytes.Equal(old, text) { // a file that is missing is out of date too
		return nil
	}
	if check {
		return fmt.Errorf("it no longer matches the Go types; run %q", "make format")
	}
	return os.WriteFile(path, text, 0o644)
}
