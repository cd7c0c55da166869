package media

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"egolens/server/internal/media/libav"
	"egolens/server/internal/media/vision"
)

// layout is a reel as raw pictures and sound: their format, and how many frames each scene has.
type layout struct {
	size   image.Point
	rate   int
	scenes []scene
}

// scene is one shot of video, or a run of photos.
type scene struct {
	shots  Reel
	frames int
	// These describe a video's file.
	stream int
	lead   float64
	sound  bool
}

func (r Reel) layOut(ctx context.Context) (l layout, err error) {
	if l.rate = PhotoRate; slices.ContainsFunc(r, func(s Shot) bool { return !s.isPhoto() }) {
		l.rate = reelRate
	}
	var longest int
	for rest := r; len(rest) > 0; {
		length := 1
		for length < len(rest) && rest[0].isPhoto() && rest[length].isPhoto() {
			length++
		}
		s := scene{shots: rest[:length], frames: max(1, int(math.Round(float64(length*l.rate)*rest[0].seconds())))}
		size, err := s.inspect(ctx)
		if err != nil {
			return l, err
		}
		if s.frames > longest {
			l.size, longest = evenSize(vision.FitSize(size, transcodeSide)), s.frames
		}
		l.scenes, rest = append(l.scenes, s), rest[length:]
	}
	return l, nil
}

// inspect reads what the scene's files hold, and returns the size of its pictures.
func (s *scene) inspect(ctx context.Context) (image.Point, error) {
	first := s.shots[0]
	if first.isPhoto() {
		return s.usualSize(ctx)
	}
	file, err := openVideo(first.Path)
	if err != nil {
		return image.Point{}, &ShotError{first.Path, withPath(first.Path, err)}
	}
	defer file.Close()
	s.stream, s.lead, s.sound = file.Stream(), file.Lead(), file.HasSound()
	return file.Size(), nil
}

// usualSize returns the size of the middle one, by shape, among a few of the scene's
// photos. A worn camera turns, so the first may be the only one that stands on end.
func (s scene) usualSize(ctx context.Context) (image.Point, error) {
	sizes := make([]image.Point, min(len(s.shots), 5))
	for i := range sizes {
		path := s.shots[i*len(s.shots)/len(sizes)].Path
		photo, err := Image(ctx, path, 0, transcodeSide)
		if err != nil {
			return image.Point{}, &ShotError{path, err}
		}
		sizes[i] = photo.Size
	}
	slices.SortFunc(sizes, func(a, b image.Point) int { return cmp.Compare(a.X*b.Y, b.X*a.Y) })
	return sizes[len(sizes)/2], nil
}

// input has ffmpeg read a video from the shot's start, which becomes time 0. It drops the frames before that.
func (s scene) input() []string {
	return []string{
		"-ss", fmt.Sprintf("%f", max(0, s.lead+s.shots[0].Start-rounding)),
		"-protocol_whitelist", "file", "-format_whitelist", libav.Formats, "-i", "file:" + s.shots[0].Path,
	}
}

// writePictures writes every scene's frames as raw YUV.
func (l layout) writePictures(ctx context.Context, w io.Writer, progress func(float64)) error {
	luma := l.size.X * l.size.Y
	black := append(slices.Repeat([]byte{16}, luma), slices.Repeat([]byte{128}, luma/2)...)
	var written, total int
	for _, s := range l.scenes {
		total += s.frames * len(black)
	}
	counted := writerFunc(func(data []byte) (int, error) {
		written += len(data)
		progress(float64(written) / float64(total))
		return w.Write(data)
	})

	// Dar is the shape at which a picture shows, whatever that of its pixels.
	fit := fmt.Sprintf("scale='2*round(min(%[1]d,%[2]d*dar)/2)':'2*round(min(%[2]d,%[1]d/dar)/2)':out_color_matrix=bt709:out_range=tv,"+
		"format=yuv420p,pad=%[1]d:%[2]d:-1:-1,setsar=1", l.size.X, l.size.Y)
	for _, s := range l.scenes {
		output := strings.Fields(fmt.Sprintf("-r %d -fps_mode cfr -frames:v %d -f rawvideo pipe:1", l.rate, s.frames))
		err := fill(counted, s.frames, black, func(w io.Writer) error {
			if s.shots[0].isPhoto() {
				return s.showPhotos(ctx, w, append([]string{"-vf", fit}, output...))
			}
			// The last frame is held, since one of a variable rate may show for long.
			filter := fmt.Sprintf("trim=end=%f,fps=%d:start_time=0,%s,tpad=stop=-1:stop_mode=clone", s.shots[0].seconds(), l.rate, fit)
			return s.decode(ctx, w, append([]string{"-map", fmt.Sprint("0:", s.stream), "-vf", filter}, output...))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// writeSound writes raw sound for every frame: the video's, or else silence.
func (l layout) writeSound(ctx context.Context, w io.Writer) error {
	silence := make([]byte, soundBytes/l.rate)
	for _, s := range l.scenes {
		err := fill(w, s.frames, silence, func(w io.Writer) error {
			if !s.sound {
				return nil
			}
			filter := fmt.Sprintf("atrim=end=%f,%s", max(rounding, s.shots[0].seconds()-soundLag), evenSound)
			return s.decode(ctx, w, strings.Fields(fmt.Sprintf("-map 0:a:0 -af %s %s pipe:1", filter, rawSound)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s scene) decode(ctx context.Context, w io.Writer, output []string) error {
	if err := (ffmpeg{args: append(s.input(), output...), out: w, patience: MaxSilence}).run(ctx); err != nil {
		return &ShotError{s.shots[0].Path, err}
	}
	return nil
}

// showPhotos has ffmpeg read the scene's photos, which are turned upright for it one at a time.
func (s scene) showPhotos(ctx context.Context, w io.Writer, output []string) error {
	var (
		left    []byte // of the photo last read
		rest    = s.shots
		failure error
	)
	photos := readerFunc(func(data []byte) (int, error) {
		if len(left) == 0 {
			if len(rest) == 0 {
				return 0, io.EOF
			}
			var err error
			if left, err = Preview(ctx, rest[0].Path, transcodeSide); err == nil && rest[0].Obscured {
				left, err = ObscureJPEG(left)
			}
			if err != nil {
				failure = &ShotError{rest[0].Path, err}
				return 0, failure
			}
			rest = rest[1:]
		}
		n := copy(data, left)
		left = left[n:]
		return n, nil
	})
	input := strings.Fields(fmt.Sprintf("-f image2pipe -c:v mjpeg -framerate %d -i pipe:0", PhotoRate))
	err := ffmpeg{args: append(input, output...), in: photos, out: w, patience: MaxSilence}.run(ctx)
	return cmp.Or(failure, err)
}

// fill writes exactly some frames, so that pictures and sound keep in step. It drops what
// write gives beyond them, and makes up the rest from a blank frame.
func fill(w io.Writer, frames int, blank []byte, write func(io.Writer) error) error {
	var written int
	total := frames * len(blank)
	bounded := writerFunc(func(data []byte) (int, error) {
		n, err := w.Write(data[:min(len(data), total-written)])
		written += n
		return len(data), err
	})
	err := write(bounded)
	for err == nil && written < total {
		_, err = bounded.Write(blank[written%len(blank):])
	}
	return err
}
