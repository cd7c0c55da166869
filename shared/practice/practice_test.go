package practice_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/practice"
)

func frame(figure practice.Figure, activity practice.Activity, t float64) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, 120, 120))
	figure.Draw(dst, activity, t)
	return dst
}

// changed returns the pixels that differ plainly between two frames, and the box around them.
func changed(a, b *image.RGBA) (count int, box image.Rectangle) {
	for i := 0; i < len(a.Pix); i += 4 {
		sum := 0
		for c := range 3 {
			difference := int(a.Pix[i+c]) - int(b.Pix[i+c])
			sum += max(difference, -difference)
		}
		if x, y := i%a.Stride/4, i/a.Stride; sum > 45 {
			count, box = count+1, box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return count, box
}

func TestDrawingIsRepeatable(t *testing.T) {
	reused := frame(2, practice.Jumping, 0.3)
	practice.Figure(1).Draw(reused, practice.Waving, 1.5)
	require.Equal(t, frame(1, practice.Waving, 1.5), reused)
	require.True(t, reused.Opaque())
}

func TestFiguresDiffer(t *testing.T) {
	for a := range practice.Figure(8) {
		for b := range a {
			count, _ := changed(frame(a, practice.Standing, 0), frame(b, practice.Standing, 0))
			require.Greater(t, count, 1000, "figures %d and %d", a, b)
		}
	}
}

func TestOnlyStandingIsStillAndAllStayInside(t *testing.T) {
	for figure := range practice.Figure(10) {
		for _, activity := range practice.Repertoire {
			first, most := frame(figure, activity, 0), 0
			for step := range 12 {
				count, box := changed(first, frame(figure, activity, float64(step)/5))
				require.True(t, box.In(first.Rect.Inset(1)), "figure %d leaves the picture while %s", figure, activity)
				most = max(most, count)
			}
			require.Equal(t, activity != practice.Standing, most > 60, "figure %d moves %d pixels while %s", figure, most, activity)
		}
	}
}

func TestDrawKeepsToItsPartOfAnImage(t *testing.T) {
	for _, part := range []image.Rectangle{image.Rect(10, 20, 90, 50), image.Rect(5, 5, 6, 6), image.Rect(30, 1, 40, 99), {}} {
		whole := image.NewRGBA(image.Rect(0, 0, 100, 100))
		practice.Figure(-3).Draw(whole.SubImage(part).(*image.RGBA), practice.Jumping, 2)
		for i := range 100 * 100 {
			at := image.Pt(i%100, i/100)
			if painted := whole.RGBAAt(at.X, at.Y) != (color.RGBA{}); painted != at.In(part) {
				require.Failf(t, "wrong pixel", "%v, drawing into %v", at, part)
			}
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	dst := image.NewRGBA(image.Rect(0, 0, 640, 480))
	for i := 0; b.Loop(); i++ {
		practice.Figure(i%8).Draw(dst, practice.Jumping, float64(i)/15)
	}
}

func TestTheLessonsActivitiesAreKnownByTheirNames(t *testing.T) {
	for name, want := range map[string]practice.Activity{
		"Wave": practice.Waving, "Clap": practice.Clapping, "Drink": practice.Drinking, "Do nothing": practice.Standing, "Jumping Jacks": practice.Jumping, "Read": "",
	} {
		require.Equal(t, want, practice.Named(name), name)
	}
}
