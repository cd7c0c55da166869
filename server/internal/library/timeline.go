package library

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Timeline is all that an account may see of a day.
type Timeline struct {
	Day
	// Span runs from midnight to midnight.
	diary.Span
	OwnerName string `json:"ownerName"`
	Access    Access `json:"access"`
	// Obscured says that its pictures come blurred.
	Obscured bool `json:"obscured"`
	// Zone is an IANA name, or an offset such as +01:00.
	Zone string `json:"zone"`
	// Revision is the owner's latest edit. The page sends it back as Edit.Seen.
	Revision int64         `json:"revision"`
	Events   []diary.Event `json:"events"`
	Budget   diary.Budget  `json:"budget"`
	// Summary tells the budget in a sentence or two.
	Summary string `json:"summary"`
	// Stale says that Propose has newer proposals to give.
	Stale bool `json:"stale"`
	// Analysing says that events and proposals will change when more vectors are ready.
	Analysing bool `json:"analysing"`
	// MotionToCome is the milliseconds of the day's videos whose motion has yet to be read.
	MotionToCome int64 `json:"motionToCome"`
	// Footage changes whenever the day's moments do.
	Footage int64 `json:"footage"`
	// Tagging changes whenever their tags do.
	Tagging uint32 `json:"tagging"`
	// Recordings and Moments are empty without access to pictures.
	Recordings []Recording    `json:"recordings"`
	Moments    []TaggedMoment `json:"moments"`
	// Shares is for the owner only.
	Shares []Share `json:"shares"`
	// Coders names those whose blind labels Compare has.
	Coders []string `json:"coders"`
	// BlindCoders names, for a study's lead, those who are still coding the day blind.
	BlindCoders []string `json:"blindCoders,omitzero"`
}

// TaggedMoment is a store.Moment as the page gets it, with its tags.
type TaggedMoment struct {
	ID        int64    `json:"id"`
	Time      int64    `json:"time"`
	Recording int64    `json:"recording"`
	Tags      []string `json:"tags,omitzero"`
}

// Timeline returns a day with its moments.
func (u User) Timeline(ctx context.Context, day Day) (Timeline, error) {
	return u.timeline(ctx, day, true)
}

// Events is Timeline without the moments: what changes with an edit.
func (u User) Events(ctx context.Context, day Day) (Timeline, error) {
	return u.timeline(ctx, day, false)
}

func (u User) timeline(ctx context.Context, day Day, withMoments bool) (Timeline, error) {
	var look LogEntry
	t, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (Timeline, error) {
		g, err := u.day(tx, day)
		if err != nil {
			return Timeline{}, err
		}
		look = viewing(g.owner, g.Date, g.access)
		t := Timeline{
			Day: g.name(), Span: g.Span(), OwnerName: g.owner.Name, Access: g.access, Obscured: g.obscured, Zone: g.Location().String(),
			Recordings: []Recording{}, Moments: []TaggedMoment{}, Shares: []Share{}, Coders: []string{},
		}
		steps := []func(store.Tx, grant) error{t.addEvents, t.addProgress, t.addCoders}
		if g.access.seesFootage() {
			steps = append(steps, t.addRecordings)
		}
		if g.access.seesFootage() && withMoments {
			steps = append(steps, t.addMoments)
		}
		if g.access.seesFootage() && g.access.seesLabels() {
			steps = append(steps, t.addTagging)
		}
		if g.access == Own {
			steps = append(steps, t.addShares)
		}
		if g.access == Leading {
			steps = append(steps, t.addBlindCoders)
		}
		for _, step := range steps {
			if err := step(tx, g); err != nil {
				return Timeline{}, err
			}
		}
		return t, nil
	})
	if err == nil && withMoments {
		err = u.logAccess(ctx, look)
	}
	return t, err
}

func (t *Timeline) addEvents(tx store.Tx, g grant) (err error) {
	if t.Events, err = g.events(tx); err != nil {
		return err
	}
	t.Budget = diary.DayBudget(g.Date, t.Events)
	t.Summary = t.Budget.Summary()
	t.Revision, err = store.LastEdit(tx, g.owner.ID)
	return err
}

func (t *Timeline) addProgress(tx store.Tx, g grant) error {
	needs, err := analysis.NeedsOf(tx, g.owner.ID)
	if err != nil {
		return err
	}
	for _, r := range g.Recordings {
		backlog, err := needs.Backlog(tx, r)
		if err != nil {
			return err
		}
		t.Analysing = t.Analysing || len(backlog) > 0 || r.CutChanges != r.Changes
		t.Footage += r.Changes
		left, err := motionToCome(tx, r, r.On(g.Date), backlog)
		if err != nil {
			return err
		}
		t.MotionToCome += left
	}
	if g.access.seesLabels() {
		t.Stale, err = learner.Stale(tx, g.Recordings)
	}
	return err
}

// motionToCome returns about how much of a span of video the first sampling of its backlog lacks, if that has motion.
func motionToCome(tx store.Tx, r store.Recording, span diary.Span, backlog []store.Sampling) (int64, error) {
	if len(backlog) == 0 || !backlog[0].Spec.Streams.HasMotion() {
		return 0, nil
	}
	step, err := r.Step(tx)
	if err != nil {
		return 0, err
	}
	filmed, err := r.Filmed(tx)
	if err != nil {
		return 0, err
	}
	done, err := backlog[0].Count(tx, r, span)
	return max(0, filmed.Within(span).Len()-done*step), err
}

func (t *Timeline) addTagging(tx store.Tx, g grant) error {
	for _, r := range g.Recordings {
		tags, err := r.TagList(tx, r.On(g.Date))
		if err != nil {
			return err
		}
		t.Tagging = crc32.Update(t.Tagging, crc32.IEEETable, []byte(tags))
	}
	return nil
}

func (t *Timeline) addMoments(tx store.Tx, g grant) error {
	for _, r := range g.Recordings {
		moments, err := r.Moments(tx, r.On(g.Date))
		if err != nil {
			return err
		}
		var tags map[int64][]string
		if g.access.seesLabels() {
			if tags, err = r.Tags(tx); err != nil {
				return err
			}
		}
		for _, moment := range moments {
			t.Moments = append(t.Moments, TaggedMoment{moment.ID, moment.Time, r.ID, tags[moment.ID]})
		}
	}
	slices.SortStableFunc(t.Moments, func(a, b TaggedMoment) int { return cmp.Compare(a.Time, b.Time) })
	return nil
}
