package report

import (
	"fmt"
	"html/template"
	"io"
	"slices"

	"egolens/shared/eval"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// Timeline is one recipe's held-out score on whole videos.
type Timeline struct {
	eval.Segmentation
	// Dataset, By, Folds, Name and Warnings are as in Evaluation.
	Dataset string `json:"dataset"`
	By      string `json:"by"`
	Folds   int    `json:"folds"`
	// Shots, unless nil, is the most videos that a fold was taught.
	Shots      *int           `json:"shots,omitempty"`
	Name       string         `json:"name"`
	Recipe     recipes.Recipe `json:"recipe"`
	Warnings   []string       `json:"warnings"`
	Recordings []Recording    `json:"recordings"`
}

// Recording is the held-out answer for one video. Its times are seconds from the first frame.
type Recording struct {
	eval.Segmentation
	Path     string             `json:"path"`
	Group    string             `json:"group"`
	Duration float64            `json:"duration"`
	Truth    []timeline.Stretch `json:"truth"`
	Answer   []timeline.Stretch `json:"answer"`
}

// Split says in words what was held out, and how much was taught.
func (e Timeline) Split() string {
	split := fmt.Sprintf("%d whole videos, held out by %s in %d folds", len(e.Recordings), e.By, e.Folds)
	if e.Shots != nil {
		split += fmt.Sprintf(", each taught at most %d", *e.Shots)
	}
	return split
}

// Activities returns, sorted, those that the videos show.
func (e Timeline) Activities() (labels []string) {
	for _, r := range e.Recordings {
		for _, stretch := range r.Truth {
			labels = append(labels, stretch.Label)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(labels)))
}

// DescribeAlongTime returns in words the parts of a recipe that a model along time uses.
func DescribeAlongTime(r recipes.Recipe) string {
	return fmt.Sprintf("%s; %g a second; a model along time", r.Spec, r.Rate)
}

// WriteTimelines writes one evaluation with a row for each video, or several with a row each.
func WriteTimelines(w io.Writer, evaluations ...Timeline) error {
	t, first := newTerminal(w), evaluations[0]
	t.line(bold, "%s: %s", first.Dataset, first.Split())
	rows := [][]cell{heads("", "Frames right", "Edit", "F1@10", "F1@25", "F1@50")}
	add := func(s style, name string, score eval.Segmentation) {
		row := []cell{words(s, name), figure(s, percent(score.Accuracy)), figure(s, points(score.Edit))}
		for _, overlap := range eval.Overlaps {
			row = append(row, figure(s, points(score.F1[overlap])))
		}
		rows = append(rows, row)
	}
	if len(evaluations) > 1 {
		for _, e := range evaluations {
			add(plain, e.Name, e.Segmentation)
		}
	} else {
		t.line(faint, "%s: %s", first.Name, DescribeAlongTime(first.Recipe))
		add(bold, "All videos", first.Segmentation)
		for _, r := range first.Recordings {
			add(plain, short(r.Path), r.Segmentation)
		}
	}
	t.section(rows)
	return t.flush(w)
}

// WriteTimelinesHTML writes a page that draws the truth above the answer for each video. It loads nothing.
func WriteTimelinesHTML(w io.Writer, evaluations ...Timeline) error {
	activities := evaluations[0].Activities()
	page, err := template.New("timeline.html").Funcs(template.FuncMap{
		"percent": percent, "points": points, "describe": DescribeAlongTime, "clock": clock, "short": short,
		"at": func(seconds, duration float64) string { return fmt.Sprintf("%.3f%%", 100*seconds/duration) },
		// Neighbouring hues are told apart by their lightness.
		"hue":  func(label string) int { return 20 + 360*slices.Index(activities, label)/max(len(activities), 1) },
		"dark": func(label string) bool { return slices.Index(activities, label)%2 == 1 },
		"pair": func(stretches []timeline.Stretch, duration float64) []any { return []any{stretches, duration} },
	}).ParseFS(pageFiles, "timeline.html", "page.css")
	if err != nil {
		return err
	}
	return page.Execute(w, evaluations)
}

// points writes a share as papers do, out of 100.
func points(share float64) string { return fmt.Sprintf("%.1f", 100*share) }
