// Package figure films a drawn figure, for those who have no camera or would rather not be filmed.
package figure

import (
	"context"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"

	"egolens/shared/practice"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/clock"
	"egolens/wasm/media"
	"egolens/wasm/monitor"
	"egolens/wasm/project"
)

const (
	frameRate = 15
	// turnSeconds is how long the figure keeps to one activity when left to itself.
	turnSeconds = 6
)

var bounds = image.Rect(0, 0, 480, 360)

// Suggestions are the activities of the guided start.
var Suggestions = []string{string(practice.Waving), string(practice.Jumping), string(practice.Squatting), string(practice.Standing)}

// Screen is the browser's part.
type Screen interface {
	// Encode makes a frame of a drawing, and Show puts one in the camera's place on the page.
	Encode(ctx context.Context, drawing *image.RGBA, e wire.Encoding) ([]byte, error)
	Show(ctx context.Context, drawing *image.RGBA) error
}

// Camera is a media.Camera that films a figure.
type Camera struct {
	monitor    *monitor.Monitor
	screen     Screen
	activities func() []project.Activity
	started    float64

	figure practice.Figure
	// directed is the move of the take under way, and chosen the user's own choice.
	directed, chosen practice.Activity
	doing            practice.Activity
}

// State is what the page shows of the figure.
type State struct {
	Doing practice.Activity `json:"doing"`
	// Chosen is what Choose set.
	Chosen practice.Activity `json:"chosen"`
	// Activities are all that it can do.
	Activities []practice.Activity `json:"activities"`
	// StandIn says that it cannot do the activity of the take under way, and does another in its place.
	StandIn bool `json:"standIn"`
}

// New returns a camera whose figure, when left to itself, takes turns at the open project's activities.
func New(m *monitor.Monitor, screen Screen, activities func() []project.Activity) *Camera {
	c := &Camera{monitor: m, screen: screen, activities: activities, started: clock.Now(), figure: 1}
	c.follow()
	return c
}

// State allows a nil camera.
func (c *Camera) State() *State {
	if c == nil {
		return nil
	}
	named := slices.ContainsFunc(c.activities(), func(a project.Activity) bool { return practice.Named(a.Name) == c.directed })
	return &State{c.doing, c.chosen, practice.Repertoire, c.directed != "" && !named}
}

// Choose has the figure do one activity, or with "" each in turn.
func (c *Camera) Choose(args struct{ Activity practice.Activity }) error {
	if args.Activity != "" && !slices.Contains(practice.Repertoire, args.Activity) {
		return fmt.Errorf("the figure cannot do %q; choose one of %q", args.Activity, practice.Repertoire)
	}
	c.chosen = args.Activity
	c.follow()
	return nil
}

// Direct has the figure act for a take of the activity of that ID, or with ""
// go on by itself. Each performer is another figure. It allows a nil camera.
func (c *Camera) Direct(activity, performer string) {
	if c == nil {
		return
	}
	c.directed = ""
	if i := slices.IndexFunc(c.activities(), func(a project.Activity) bool { return a.ID == activity }); i >= 0 {
		c.directed = moves(c.activities())[i]
		c.figure = 1 + practice.Figure(crc32.ChecksumIEEE([]byte(strings.ToLower(performer)))%1000)
	}
	c.follow()
}

// moves returns what the figure does for each activity: what its name says, or
// else a move that no name asks for, for as long as there are any.
func moves(activities []project.Activity) []practice.Activity {
	moves := make([]practice.Activity, len(activities))
	for i, activity := range activities {
		moves[i] = practice.Named(activity.Name)
	}
	spare := slices.DeleteFunc(slices.Clone(practice.Repertoire), func(move practice.Activity) bool { return slices.Contains(moves, move) })
	for i := range moves {
		if len(spare) == 0 {
			spare = practice.Repertoire
		}
		if moves[i] == "" {
			moves[i], spare = spare[0], spare[1:]
		}
	}
	return moves
}

// follow decides what the figure is doing now, and reports whether that has changed.
func (c *Camera) follow() bool {
	before, turns := c.doing, moves(c.activities())
	if len(turns) < 2 {
		turns = practice.Activities
	}
	switch {
	case c.directed != "":
		c.doing = c.directed
	case c.chosen != "":
		c.doing = c.chosen
	default:
		c.doing = turns[int(max(clock.Now()-c.started, 0)/turnSeconds)%len(turns)]
	}
	return c.doing != before
}

// pose returns a function that draws the figure as it is some seconds from now, or nil once ctx has ended.
func (c *Camera) pose(ctx context.Context) (draw func(dst *image.RGBA, later float64)) {
	c.monitor.Run(ctx, func() {
		if c.follow() {
			c.monitor.Publish()
		}
		figure, doing, time := c.figure, c.doing, clock.Now()-c.started
		draw = func(dst *image.RGBA, later float64) { figure.Draw(dst, doing, time+later) }
	})
	return draw
}

// Play shows the figure on the page until ctx ends.
func (c *Camera) Play(ctx context.Context) {
	drawing := image.NewRGBA(bounds)
	for draw := c.pose(ctx); draw != nil; draw = c.pose(ctx) {
		draw(drawing, 0)
		_ = c.screen.Show(ctx, drawing) // a frame that is not shown leaves the last one standing
		_ = clock.Sleep(ctx, 1.0/frameRate)
	}
}

// Shoot draws a pair whose second frame is the present one.
func (c *Camera) Shoot(ctx context.Context, e wire.Encoding, _ func([]byte)) (shot media.Shot, err error) {
	draw := c.pose(ctx)
	if draw == nil {
		return media.Shot{}, ctx.Err()
	}
	shot.Gap, shot.Captured = timeline.MinGap, 1000*clock.Now()
	drawing := image.NewRGBA(bounds)
	draw(drawing, -shot.Gap)
	if shot.First, err = c.screen.Encode(ctx, drawing, e); err != nil {
		return media.Shot{}, err
	}
	draw(drawing, 0)
	shot.Second, err = c.screen.Encode(ctx, drawing, e)
	return shot, err
}
