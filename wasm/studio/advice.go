package studio

import (
	"fmt"
	"slices"

	"egolens/wasm/project"
)

// weakRecall is the share of an activity's windows, rightly named, below which it needs more takes.
const weakRecall = 0.85

type qualityState struct {
	project.Quality
	Advice []advice `json:"advice"`
}

type advice struct {
	Activity string `json:"activity"`
	Text     string `json:"text"`
}

func (d *desk) quality() *qualityState {
	if d.Model.Quality == nil {
		return nil
	}
	q := &qualityState{*d.Model.Quality, advise(d.Teaching, *d.Model.Quality)}
	// The quality may be older than the takes.
	takes := takeIDs(d.Teaching)
	q.Clips = slices.DeleteFunc(slices.Clone(q.Clips), func(c project.Clip) bool { return !takes[c.Take] })
	return q
}

// advise says what to record next: what cannot be scored, then what is
// confused, then what is scarce, then what would make the score honest.
func advise(t project.Teaching, q project.Quality) []advice {
	takes, seconds, longest := map[string]int{}, map[string]float64{}, 0.0
	for _, take := range t.Takes {
		takes[take.Activity]++
		seconds[take.Activity] += take.End - take.Start
		longest = max(longest, seconds[take.Activity])
	}
	var unscored, confused, scarce []advice
	for _, a := range t.Activities {
		say := func(format string, args ...any) advice {
			return advice{a.ID, fmt.Sprintf(format, append([]any{a.Name}, args...)...)}
		}
		recall, rival, scored := weakness(q, a.Name)
		switch {
		case takes[a.ID] == 0:
			unscored = append(unscored, say("Record “%s”: it has no take, so the model does not know it."))
		case !scored && q.HeldOut == "person":
			unscored = append(unscored, say("Have a second person record “%s”, so that it can be scored."))
		case !scored:
			unscored = append(unscored, say("Record a second take of “%s”, so that it can be scored."))
		case recall < weakRecall:
			confused = append(confused, say("Record “%s” again: it is right %.0f%% of the time, and most often taken for “%s”.", 100*recall, rival))
		case seconds[a.ID] < longest/2:
			scarce = append(scarce, say("Record more of “%s”: it has less than half as much footage as another activity."))
		}
	}
	general := advice{Text: "Record in another room or another light: the score says nothing of places that the model has not seen."}
	if q.HeldOut == "take" {
		general.Text = "Have a second person record each activity, and name the performers: the score then says how the model does on someone new."
	}
	return slices.Concat(unscored, confused, scarce, []advice{general})
}

// weakness returns an activity's recall, and the wrong answer that it gets most.
func weakness(q project.Quality, label string) (recall float64, rival string, scored bool) {
	truth := slices.Index(q.Labels, label)
	if truth < 0 {
		return 0, "", false
	}
	total, worst := 0, 0
	for answer, count := range q.Confusion[truth] {
		if total += count; answer != truth && count > worst {
			worst, rival = count, q.Labels[answer]
		}
	}
	return float64(q.Confusion[truth][truth]) / float64(max(total, 1)), rival, total > 0
}
