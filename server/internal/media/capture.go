package media

import (
	"context"
	"strings"
	"time"

	"egolens/server/internal/libav"
	"egolens/shared/footage"
)

// Captures returns when each photo was taken and each video began, from the
// file's metadata or else its name and folder. Give it whole folders: names are
// judged together, and each chapter of a GoPro recording starts where the one
// before ends. A file that tells nothing, or cannot be read, gets no error but
// footage.Nothing; only a cancelled context fails.
func Captures(ctx context.Context, paths []string) ([]footage.Capture, error) {
	captures := footage.NameTimes(paths)
	index := make(map[string]int, len(paths))
	for i, path := range paths {
		index[path] = i
	}
	for _, chapters := range footage.Recordings(paths) {
		var next footage.Capture
		for _, path := range chapters {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			capture := &captures[index[path]]
			if footage.KindOf(path) != footage.Video {
				*capture = photoCapture(path, *capture)
				continue
			}
			file, err := openVideo(path)
			if err != nil {
				next = footage.Capture{}
				continue
			}
			if *capture = videoCapture(file, *capture); next.Known != footage.Nothing {
				*capture = next
			}
			if next = (footage.Capture{}); file.Indexed() {
				next = *capture
				next.Time = next.Time.Add(duration(file))
			}
			file.Close()
		}
	}
	return captures, nil
}

func duration(file *libav.File) time.Duration {
	return time.Duration(file.Duration() * float64(time.Second)).Round(time.Millisecond)
}

// videoCapture improves on what a video's name tells.
func videoCapture(file *libav.File, named footage.Capture) footage.Capture {
	camera := footage.CameraName(file.Tag("com.apple.quicktime.make"), file.Tag("com.apple.quicktime.model"), file.Tag("firmware"))
	named.Camera = camera
	if taken, ok := footage.ParseDate("2006-01-02T15:04:05Z0700", file.Tag("com.apple.quicktime.creationdate")); ok {
		return footage.Capture{Known: footage.Zoned, Time: taken, Camera: camera}
	}
	// The container's own time is that of the last save, so a dated name is better.
	if named.Known >= footage.Local {
		return named
	}
	created := file.Tag("creation_time")
	if taken, ok := footage.ParseDate(time.DateTime, created); ok { // as AVI has it
		return footage.Capture{Known: footage.Local, Time: taken, Camera: camera}
	}
	taken, ok := footage.ParseDate(time.RFC3339, created)
	switch {
	case !ok:
		return named
	case strings.Contains(file.Tag("handler_name"), "GoPro"): // It writes local time into the UTC field.
		return footage.Capture{Known: footage.Local, Time: taken, Camera: footage.CameraName("GoPro", camera)}
	case file.Tag("com.android.version") != "" && file.Indexed(): // It stamps the end.
		taken = taken.Add(-duration(file))
	}
	return footage.Capture{Known: footage.Instant, Time: taken, Camera: camera}
}

// photoCapture improves on what a photo's name tells.
func photoCapture(path string, named footage.Capture) footage.Capture {
	file, size, err := openFile(path)
	if err != nil {
		return named
	}
	defer file.Close()
	return footage.PhotoCapture(file, size, named)
}
