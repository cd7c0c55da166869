package training

import (
	"cmp"
	"fmt"
	"slices"

	"egolens/wasm/project"
)

// weakRecall is the share of an activity's windows, rightly named, below which it needs more takes.
const weakRecall = 0.85

// Quality is a project.Quality for the page: its Labels are the activities' present names.
type Quality struct {
	project.Quality
	// Advice says what to record next, the most useful first.
	Advice []Advice `json:"advice"`
}

// Advice is one thing to do.
type Advice struct {
	// Activity is the ID of the one to record, or "".
	Activity string `json:"activity"`
	Text     string `json:"text"`
}

// Quality returns nil without one, or with one that counts an activity that has since been deleted.
func (t *Trainer) Quality() *Quality {
	p := t.workspace.Project()
	if p.Model.Quality == nil {
		return nil
	}
	q := &Quality{Quality: *p.Model.Quality}
	q.Labels = slices.Clone(q.Labels)
	for i, id := range q.Labels {
		if q.Labels[i] = p.NameOf(id); q.Labels[i] == "" {
			return nil
		}
	}
	q.Advice = advise(p.Teaching, q.Quality)
	// The quality may be older than the takes.
	takes, performers := map[string]bool{}, map[string]bool{}
	for _, take := range p.Takes {
		takes[take.ID], performers[take.Performer] = true, true
	}
	q.Clips = slices.DeleteFunc(slices.Clone(q.Clips), func(c project.Clip) bool { return !takes[c.Take] })
	q.People = slices.DeleteFunc(slices.Clone(q.People), func(p project.Person) bool { return !performers[p.Name] })
	return q
}

// advise says what to record next: what cannot be scored, then what is
// confused, then what is scarce, then what would make the score honest.
func advise(t project.Teaching, q project.Quality) []Advice {
	takes, seconds, longest := map[string]int{}, map[string]float64{}, 0.0
	for _, take := range t.Takes {
		takes[take.Activity]++
		seconds[take.Activity] += take.End - take.Start
		longest = max(longest, seconds[take.Activity])
	}
	var unscored, confused, scarce []Advice
	for _, a := range weakestFirst(q, t.Activities) {
		say := func(format string, args ...any) Advice {
			return Advice{a.ID, fmt.Sprintf(format, append([]any{a.Name}, args...)...)}
		}
		recall, rival, scored := weakness(q, a.Name)
		switch {
		case takes[a.ID] == 0 && a.Everyday:
		case takes[a.ID] == 0 && t.Recipe.UsesWords():
			unscored = append(unscored, say("Record “%s”: without a take it cannot be scored."))
		case takes[a.ID] == 0:
			unscored = append(unscored, say("Record “%s”: it has no take, so the model does not know it."))
		case q.HeldOut == project.AllTakes && takes[a.ID] == 1:
			unscored = append(unscored, say("Record a second take of “%s”, so that what takes teach can be scored too."))
		case q.HeldOut == project.AllTakes:
		case !scored && q.HeldOut == project.ByPerson:
			unscored = append(unscored, say("Have a second person record “%s”, so that it can be scored."))
		case !scored && q.AlongTime:
			unscored = append(unscored, Advice{Text: fmt.Sprintf("Label “%s” in a second video, so that it can be scored.", a.Name)})
		case !scored:
			unscored = append(unscored, say("Record a second take of “%s”, so that it can be scored."))
		case recall < weakRecall && q.AlongTime:
			confused = append(confused, Advice{Text: say("Label “%s” in more videos: it is right %.0f%% of the time, and most often taken for “%s”.", 100*recall, rival).Text})
		case recall < weakRecall:
			confused = append(confused, say("Record “%s” again: it is right %.0f%% of the time, and most often taken for “%s”.", 100*recall, rival))
		case seconds[a.ID] < longest/2 && !q.AlongTime: // there, how long each activity lasts is part of what is learnt
			scarce = append(scarce, say("Record more of “%s”: it has less than half as much footage as another activity."))
		}
	}
	general := Advice{Text: "Record in another room or another light: the score says nothing of places that the model has not seen."}
	switch q.HeldOut {
	case project.ByPerson:
	case project.AllTakes:
		general.Text = "Once two activities have two takes each, the score is that of words and takes together."
	case project.ByTake:
		general.Text = "Have a second person record each activity, and name the performers: the score then says how the model does on someone new."
		if q.AlongTime {
			general.Text = "Label a second person’s videos, and name the performers: the score then says how the model does on someone new."
		}
	}
	return slices.Concat(unscored, confused[:min(len(confused), mostConfused)], scarce, []Advice{general})
}

// mostConfused is how many often mistaken activities are worth naming at once.
const mostConfused = 3

func weakestFirst(q project.Quality, activities []project.Activity) []project.Activity {
	return slices.SortedStableFunc(slices.Values(activities), func(a, b project.Activity) int {
		ofA, _, _ := weakness(q, a.Name)
		ofB, _, _ := weakness(q, b.Name)
		return cmp.Compare(ofA, ofB)
	})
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
