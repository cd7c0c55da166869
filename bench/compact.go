package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"egolens/shared/eval"
	"egolens/shared/feature"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
	"egolens/shared/schedule"
	"egolens/shared/wire"
)

// usualFrames is the encoding in frontend/src/engine/jpeg.ts.
var usualFrames = wire.Encoding{Side: 448, Quality: 85}

// clip is a labelled stretch of a video. An end of 0 is the video's own.
type clip struct {
	path, label, group string
	start, end         float64
}

// compact scores a room's recipe on real clips that are sent as a pupil's page sends them, and as other pages do.
func compact(b *bench) error {
	serve, address, err := b.extractor()
	if err != nil {
		return err
	}
	defer serve.stop()
	var weizmann []clip
	for _, path := range b.glob("weizmann/*/*.mp4") {
		weizmann = append(weizmann, clip{path: path, label: filepath.Base(filepath.Dir(path)), group: filepath.Base(path)})
	}
	gtea, err := readSegments(filepath.Join(b.footage, "gtea"))
	if err != nil {
		return err
	}
	conn, _, err := websocket.DefaultDialer.DialContext(b.ctx, address, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := b.compareEncodings(conn, "Weizmann, by person", weizmann); err != nil {
		return err
	}
	return b.compareEncodings(conn, "GTEA, by video", gtea)
}

// readSegments reads a folder's table of path, label, start and end.
func readSegments(folder string) (clips []clip, _ error) {
	text, err := os.ReadFile(filepath.Join(folder, "segments.csv"))
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		c := clip{path: filepath.Join(folder, row[0]), label: row[1], group: row[0]}
		if _, err := fmt.Sscan(row[2]+" "+row[3], &c.start, &c.end); err != nil {
			return nil, err
		}
		clips = append(clips, c)
	}
	return clips, nil
}

func (b *bench) compareEncodings(conn *websocket.Conn, title string, clips []clip) error {
	recipe := roomRecipe()
	trainer, err := train.New(recipe)
	if err != nil {
		return err
	}
	// The usual items come first, and then the compact ones in the same order.
	run := eval.Run{Trainer: trainer}
	var samples [2][]feature.Sample
	for kind, name := range []string{"usual", "compact"} {
		p := &pupil{link: rate.NewLimiter(rate.Inf, 0), compact: kind == 1}
		for _, c := range clips {
			own, err := b.extractClip(conn, p, recipe, c)
			if err != nil {
				return err
			}
			id, err := trainer.Add(train.Example{Label: c.label, Group: c.group, Samples: own})
			if err != nil {
				return err
			}
			samples[kind], run.Items = append(samples[kind], own...), append(run.Items, eval.Item{ID: id, Label: c.label, Group: c.group})
		}
		fmt.Printf("%-20s %-8s %5.1f KB a sample\n", title, name, float64(p.bytes)/1000/float64(len(samples[kind])))
	}
	for _, stream := range recipe.Spec.Streams.List() {
		var cosines []float64
		for i, usual := range samples[0] {
			cosines = append(cosines, feature.Cosine(recipe.Spec.Slice(usual.Vector, stream), recipe.Spec.Slice(samples[1][i].Vector, stream)))
		}
		fmt.Printf("%-20s cosine of %-10s %.3f median, %.3f at 5%%\n", title, stream, median(cosines), quantile(cosines, 0.05))
	}
	return scoreEncodings(b.ctx, title, run)
}

// scoreEncodings teaches from each half of the items, and scores each half.
func scoreEncodings(ctx context.Context, title string, run eval.Run) error {
	n, names := len(run.Items)/2, []string{"usual", "compact"}
	for taught := range names {
		for asked := range names {
			folds := eval.InCommands.ByGroup(run.Labels()[:n], run.Groups()[:n])
			for _, fold := range folds {
				for i := range fold.Train {
					fold.Train[i] += taught * n
				}
				for i := range fold.Test {
					fold.Test[i] += asked * n
				}
			}
			outcomes, err := run.HeldOut(ctx, folds)
			if err != nil {
				return err
			}
			fmt.Printf("%-20s taught %-8s asked %-8s %d of %d right\n", title, names[taught], names[asked], eval.Score(outcomes).Correct, n)
		}
	}
	return nil
}

func (b *bench) extractClip(conn *websocket.Conn, p *pupil, recipe recipes.Recipe, c clip) (samples []feature.Sample, _ error) {
	frames, err := b.pageFrames(c, 2*recipe.Rate, p.encoding())
	if err != nil {
		return nil, err
	}
	streams := schedule.New(recipe.Spec)
	for i := 0; i+1 < len(frames); i += 2 {
		time := float64(i/2) / recipe.Rate
		due := streams.Due(time)
		if err := p.ask(conn, recipe.Spec.Only(due), frames[i], frames[i+1], 0.5/recipe.Rate); err != nil {
			return nil, err
		}
		result, err := p.receive(conn)
		if err != nil {
			return nil, err
		}
		samples = append(samples, feature.Sample{Time: time, Vector: streams.Hold(due, result.Vector)})
	}
	return samples, nil
}

// pageFrames returns so many frames of each second of a clip, as a page sends them.
// Go's JPEG has the browsers' tables for quantising, and comes out a little larger.
func (b *bench) pageFrames(c clip, perSecond float64, e wire.Encoding) (frames [][]byte, _ error) {
	args := []string{"-ss", fmt.Sprint(c.start)}
	if c.end > 0 {
		args = append(args, "-to", fmt.Sprint(c.end))
	}
	filter := fmt.Sprintf("fps=%g,scale=%d:%[2]d:flags=bilinear", perSecond, e.Side)
	pixels, err := exec.CommandContext(b.ctx, "ffmpeg", append(args, "-i", c.path, "-vf", filter, "-f", "rawvideo", "-pix_fmt", "rgba", "-")...).Output()
	if err != nil {
		return nil, fmt.Errorf("ffmpeg on %s: %w", c.path, err)
	}
	for frame := range slices.Chunk(pixels, 4*e.Side*e.Side) {
		var file bytes.Buffer
		picture := &image.RGBA{Pix: frame, Stride: 4 * e.Side, Rect: image.Rect(0, 0, e.Side, e.Side)}
		if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: e.Quality}); err != nil {
			return nil, err
		}
		frames = append(frames, file.Bytes())
	}
	return frames, nil
}
