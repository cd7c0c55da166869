package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// The limits of a project, which keep its training within a tab's memory.
const (
	MaxActivities  = 100
	MaxNameLen     = 80      // characters in the name of a project, an activity or a performer
	MaxTakeSeconds = 5 * 60  // of one take
	MaxSeconds     = 40 * 60 // of all takes, each counting as one at least
)

const (
	idLen     = 16
	idLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
)

// CleanName tidies the spaces in a name. what is such as "activity".
func CleanName(what, name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch n := utf8.RuneCountInString(name); {
	case n == 0:
		return "", fmt.Errorf("the %s has no name; type one", what)
	case n > MaxNameLen:
		return "", fmt.Errorf("the %s's name has %d characters; shorten it to %d", what, n, MaxNameLen)
	}
	return name, nil
}

// CheckLength refuses footage that is too long for one take.
func CheckLength(seconds float64) error {
	if seconds > MaxTakeSeconds {
		return fmt.Errorf("%.0f seconds are too long for a take, which may have %d; open the video under Files and mark a shorter stretch", seconds, MaxTakeSeconds)
	}
	return nil
}

func (p Project) validate() error {
	_, err := CleanName("project", p.Name)
	switch {
	case p.Version < 1:
		return errors.New("it has no version")
	case err != nil:
		return err
	case math.Abs(p.Sensitivity) > 1:
		return errors.New("its sensitivity is out of range")
	case !CanView(p.Recipe.Spec.Streams, p.Streams):
		return fmt.Errorf("its recipe lacks the streams %q", p.Streams)
	}
	for _, slot := range []Slot{p.Model, p.Previous} {
		if !slices.Contains([]ModelOrigin{"", Trained, Imported, Restored}, slot.Origin) || !slot.Quality.wellFormed() {
			return errors.New("a model's description makes no sense")
		}
	}
	return p.Validate()
}

// CanView reports whether vectors of some streams can be scored on others alone.
func CanView(have, view feature.Streams) bool {
	return view == have || have == feature.Both && (view == feature.Appearance || view == feature.Motion)
}

// Validate reports the first limit or rule that the teaching breaks.
func (t Teaching) Validate() error {
	if err := errors.Join(t.Recipe.Spec.Validate(), t.Recipe.Validate()); err != nil {
		return err
	}
	if len(t.Activities) > MaxActivities {
		return fmt.Errorf("a project may have %d activities; delete some, or start another project", MaxActivities)
	}
	ids := map[string]bool{}
	for i, activity := range t.Activities {
		if _, err := CleanName("activity", activity.Name); err != nil {
			return err
		}
		if clean, err := CleanDescription(activity.Description); err != nil || clean != activity.Description {
			return cmp.Or(err, fmt.Errorf("the description of %q has stray spaces", activity.Name))
		}
		if first, _ := t.Named(activity.Name); first != t.Activities[i] {
			return fmt.Errorf("there is an activity named %q already; choose another name", first.Name)
		}
		if !claim(ids, activity.ID) || activity.Colour < 0 {
			return fmt.Errorf("the activity %q has a bad ID or colour", activity.Name)
		}
	}
	for _, take := range t.Takes {
		if _, err := t.Activity(take.Activity); err != nil {
			return err
		}
		if err := take.validate(); err != nil {
			return err
		}
		if !claim(ids, take.ID) {
			return errors.New("a take has a bad ID")
		}
	}
	return t.CheckRoom(nil)
}

// CheckRoom refuses takes of these stretches if the project would be too long with them.
func (t Teaching) CheckRoom(stretches []timeline.Span) error {
	seconds := 0.0
	for _, take := range t.Takes {
		seconds += max(take.Duration, 1)
	}
	for _, stretch := range stretches {
		seconds += max(stretch.End-stretch.Start, 1)
	}
	if seconds > MaxSeconds {
		return fmt.Errorf("a project may have %d minutes of takes, a photo counting as a second; delete some, or start another project", MaxSeconds/60)
	}
	return nil
}

// Named finds an activity by its name, in any letter case.
func (t Teaching) Named(name string) (Activity, bool) {
	for _, activity := range t.Activities {
		if strings.EqualFold(activity.Name, name) {
			return activity, true
		}
	}
	return Activity{}, false
}

func (t Take) validate() error {
	switch {
	case !slices.Contains([]Origin{Camera, Practice, Video, Photo, Correction, Adaptation, Room}, t.Origin):
		return fmt.Errorf("a take has the unknown origin %q", t.Origin)
	case t.Samples < 1 || float64(t.Samples) > t.Duration*timeline.MaxRate+1 || t.Still && t.Samples > 1:
		return fmt.Errorf("a take of %g seconds cannot have %d samples", t.Duration, t.Samples)
	case !(0 <= t.Start && t.Start < t.End && t.End <= t.Duration):
		return fmt.Errorf("the stretch from %g s to %g s is not within the take; choose one that is", t.Start, t.End)
	case t.At < 0 || t.At > math.MaxInt32:
		return fmt.Errorf("a take cannot lie at %g s in its video", t.At)
	case utf8.RuneCountInString(t.Performer) > MaxNameLen:
		return fmt.Errorf("the performer's name is too long; shorten it to %d characters", MaxNameLen)
	}
	return CheckLength(t.Duration)
}

// claim reports whether an ID is unused, and safe within a key.
func claim(used map[string]bool, id string) bool {
	fresh := !used[id]
	used[id] = true
	return fresh && len(id) == idLen && strings.Trim(id, idLetters) == ""
}
