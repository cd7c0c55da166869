package report

import (
	"fmt"
	"io"
	"math"
	"path/filepath"

	"egolens/shared/labelfile"
	"egolens/shared/timeline"
)

// Answer is what a model makes of a video, a photo or a folder of photos.
type Answer struct {
	Path string `json:"path"`
	// Label is nil where nothing taught fits.
	Label    *string          `json:"label"`
	Top      []timeline.Guess `json:"top"`
	Episodes []Episode        `json:"episodes"`
}

// Episode is a stretch with one activity.
type Episode struct {
	// Start and End are seconds into a video. For photos they are the clock
	// times of the first and the last, or nil where those are unknown.
	Start      any              `json:"start"`
	End        any              `json:"end"`
	Label      *string          `json:"label"`
	Confidence float64          `json:"confidence"`
	Top        []timeline.Guess `json:"top"`
	Photos     []string         `json:"photos,omitempty"`
}

// Photo is one of a series. Its Clock is "" if unknown.
type Photo struct{ Path, Clock string }

// NewAnswer words a recording's summary and episodes. photos has one entry a
// moment, or is nil for a video.
func NewAnswer(path string, summary timeline.Answer, episodes []timeline.Episode, photos []Photo) Answer {
	a := Answer{Path: path, Label: orNil(summary.Label()), Top: summary.Top[:min(timeline.TopCount, len(summary.Top))]}
	for _, e := range episodes {
		episode := Episode{Label: orNil(e.Label), Confidence: e.Confidence, Top: e.Top}
		if photos == nil {
			episode.Start, episode.End = math.Round(e.Start*1000)/1000, math.Round(e.End*1000)/1000
		} else {
			for _, photo := range photos[e.First : e.Last+1] {
				episode.Photos = append(episode.Photos, photo.Path)
			}
			if photos[e.First].Clock != "" {
				episode.Start, episode.End = photos[e.First].Clock, photos[e.Last].Clock
			}
		}
		a.Episodes = append(a.Episodes, episode)
	}
	return a
}

func orNil(label string) *string {
	if label == "" {
		return nil
	}
	return &label
}

// WriteAnswers writes a line for each answer, and beneath it its episodes if it has several.
// knowsIdle is as in a model.Model.
func WriteAnswers(w io.Writer, answers []Answer, knowsIdle bool) error {
	t := newTerminal(w)
	labelCell := func(label *string) cell {
		switch {
		case label != nil:
			return words(bold, *label)
		case knowsIdle:
			return words(faint, "no activity")
		}
		return words(faint, "none of these")
	}
	var lines [][]cell
	for _, a := range answers {
		line := []cell{words(plain, a.Path), labelCell(a.Label)}
		if a.Label != nil {
			line = append(line, figure(faint, percent(a.Top[0].Confidence)))
		}
		if len(a.Episodes) < 2 {
			lines = append(lines, line)
			continue
		}
		t.table("", append(lines, []cell{line[0], words(faint, fmt.Sprintf("%d episodes", len(a.Episodes)))}))
		lines = nil
		var rows [][]cell
		for _, e := range a.Episodes {
			rows = append(rows, []cell{words(plain, e.when()), labelCell(e.Label), figure(faint, percent(e.Confidence))})
		}
		t.table("  ", rows)
	}
	t.table("", lines)
	return t.flush(w)
}

func (e Episode) when() string {
	switch start := e.Start.(type) {
	case float64:
		return clock(start) + " to " + clock(e.End.(float64))
	case string:
		if len(e.Photos) == 1 {
			return start
		}
		return fmt.Sprint(start, " to ", e.End)
	}
	return filepath.Base(e.Photos[0])
}

// WriteAnswersCSV writes a row for each episode, in the columns of a dataset's
// table. The label is empty where nothing taught fits.
func WriteAnswersCSV(w io.Writer, answers []Answer) error {
	var examples []labelfile.Example
	for _, a := range answers {
		for _, e := range a.Episodes {
			example := labelfile.Example{Path: a.Path, Start: fmt.Sprint(e.Start), End: fmt.Sprint(e.End), Confidence: e.Confidence}
			if e.Start == nil {
				example.Path, example.Start, example.End = e.Photos[0], "", ""
			}
			if e.Label != nil {
				example.Label = *e.Label
			}
			examples = append(examples, example)
		}
	}
	return labelfile.WriteAnswers(w, examples)
}
