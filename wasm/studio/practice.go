package studio

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"

	"egolens/shared/practice"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

const (
	practiceFrameRate = 15
	// turnSeconds is how long the figure keeps to one activity when left to itself.
	turnSeconds = 6
)

var practiceBounds = image.Rect(0, 0, 480, 360)

// practiceCamera films a drawn figure. The Studio's lock guards its fields.
type practiceCamera struct {
	studio  *Studio
	started float64
	figure  practice.Figure
	// directed is the activity of the take under way, and chosen the user's own choice.
	directed, chosen practice.Activity
	doing            practice.Activity
}

type practiceState struct {
	Doing      practice.Activity   `json:"doing"`
	Chosen     practice.Activity   `json:"chosen"`
	Activities []practice.Activity `json:"activities"`
}

func (c *practiceCamera) state() *practiceState {
	return &practiceState{c.doing, c.chosen, practice.Activities}
}

func practiceSuggestions() []string {
	return []string{string(practice.Waving), string(practice.Jumping), string(practice.Squatting), string(practice.Standing)}
}

func (s *Studio) startPractice() {
	c := &practiceCamera{studio: s, started: now(), figure: 1}
	ctx := s.startSource("practice", c)
	s.source.practice = c
	c.follow()
	s.workers.Go(func() { c.keepShowing(ctx) })
}

func (s *Studio) setPractice(args struct{ Activity practice.Activity }) error {
	switch {
	case s.source == nil || s.source.practice == nil:
		return errors.New("the drawn figures are off; start them first")
	case args.Activity != "" && !slices.Contains(practice.Activities, args.Activity):
		return fmt.Errorf("the figure cannot do %q; choose one of %q", args.Activity, practice.Activities)
	}
	s.source.practice.chosen = args.Activity
	s.source.practice.follow()
	return nil
}

// direct has the drawn figure, if there is one, act for a take of that
// activity, or with "" go on by itself. Each performer is another figure.
func (s *Studio) direct(activity, performer string) {
	if s.source == nil || s.source.practice == nil {
		return
	}
	c := s.source.practice
	c.directed = ""
	if i := slices.IndexFunc(s.desk.Activities, func(a project.Activity) bool { return a.ID == activity }); i >= 0 {
		c.directed = roles(s.desk.Activities)[i]
		c.figure = 1 + practice.Figure(crc32.ChecksumIEEE([]byte(strings.ToLower(performer)))%1000)
	}
	c.follow()
}

// roles returns what the figure does for each activity: the one of that name,
// or else one that no name asks for, for as long as there are any.
func roles(activities []project.Activity) []practice.Activity {
	cast := make([]practice.Activity, len(activities))
	spare := slices.Clone(practice.Activities)
	for i, activity := range activities {
		if at := slices.Index(spare, practice.Activity(strings.ToLower(activity.Name))); at >= 0 {
			cast[i] = spare[at]
			spare = slices.Delete(spare, at, at+1)
		}
	}
	for i := range cast {
		if len(spare) == 0 {
			spare = practice.Activities
		}
		if cast[i] == "" {
			cast[i], spare = spare[0], spare[1:]
		}
	}
	return cast
}

// follow decides what the figure is doing now, and reports whether that has changed.
func (c *practiceCamera) follow() bool {
	before, turns := c.doing, roles(c.studio.desk.Activities)
	if len(turns) < 2 {
		turns = practice.Activities
	}
	switch {
	case c.directed != "":
		c.doing = c.directed
	case c.chosen != "":
		c.doing = c.chosen
	default:
		c.doing = turns[int(max(now()-c.started, 0)/turnSeconds)%len(turns)]
	}
	return c.doing != before
}

// pose returns a function that draws the figure as it is some seconds from now.
func (c *practiceCamera) pose(ctx context.Context) (draw func(dst *image.RGBA, later float64), err error) {
	err = c.studio.look(ctx, func() error {
		if c.follow() {
			c.studio.publish()
		}
		figure, doing, time := c.figure, c.doing, now()-c.started
		draw = func(dst *image.RGBA, later float64) { figure.Draw(dst, doing, time+later) }
		return nil
	})
	return draw, err
}

func (c *practiceCamera) keepShowing(ctx context.Context) {
	drawing := image.NewRGBA(practiceBounds)
	for {
		draw, err := c.pose(ctx)
		if err != nil {
			return
		}
		draw(drawing, 0)
		// A frame that is not shown leaves the last one standing.
		_ = c.studio.browser.Show(ctx, drawing)
		_ = sleep(ctx, duration(1.0/practiceFrameRate))
	}
}

// Shoot draws a pair whose second frame is the present one.
func (c *practiceCamera) Shoot(ctx context.Context, _ func([]byte)) (shot Shot, err error) {
	draw, err := c.pose(ctx)
	if err != nil {
		return Shot{}, err
	}
	shot.Gap, shot.Captured = timeline.MinGap, 1000*now()
	drawing := image.NewRGBA(practiceBounds)
	draw(drawing, -shot.Gap)
	if shot.First, err = c.studio.browser.Encode(ctx, drawing); err != nil {
		return Shot{}, err
	}
	draw(drawing, 0)
	shot.Second, err = c.studio.browser.Encode(ctx, drawing)
	return shot, err
}
