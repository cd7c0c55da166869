package media

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/bep/imagemeta"

	"egolens/server/internal/libav"
	"egolens/server/internal/vision"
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
	camera := describe(file.Tag("com.apple.quicktime.make"), file.Tag("com.apple.quicktime.model"), file.Tag("firmware"))
	named.Camera = camera
	if taken, ok := parseDate("2006-01-02T15:04:05Z0700", file.Tag("com.apple.quicktime.creationdate")); ok {
		return footage.Capture{Known: footage.Zoned, Time: taken, Camera: camera}
	}
	// The container's own time is that of the last save, so a dated name is better.
	if named.Known >= footage.Local {
		return named
	}
	created := file.Tag("creation_time")
	if taken, ok := parseDate(time.DateTime, created); ok { // as AVI has it
		return footage.Capture{Known: footage.Local, Time: taken, Camera: camera}
	}
	taken, ok := parseDate(time.RFC3339, created)
	switch {
	case !ok:
		return named
	case strings.Contains(file.Tag("handler_name"), "GoPro"): // It writes local time into the UTC field.
		return footage.Capture{Known: footage.Local, Time: taken, Camera: describe("GoPro", camera)}
	case file.Tag("com.android.version") != "" && file.Indexed(): // It stamps the end.
		taken = taken.Add(-duration(file))
	}
	return footage.Capture{Known: footage.Instant, Time: taken, Camera: camera}
}

// photoCapture improves on what a photo's name tells.
func photoCapture(path string, named footage.Capture) footage.Capture {
	tags := exifText(path)
	capture := named
	for _, names := range [][3]string{
		{"DateTimeOriginal", "SubSecTimeOriginal", "OffsetTimeOriginal"},
		{"CreateDate", "SubSecTimeDigitized", "OffsetTimeDigitized"},
	} {
		const layout = "2006:01:02 15:04:05"
		text := tags[names[0]]
		if fraction := tags[names[1]]; fraction != "" {
			text += "." + fraction
		}
		if taken, ok := parseDate(layout+"Z07:00", text+tags[names[2]]); ok {
			capture = footage.Capture{Known: footage.Zoned, Time: taken}
			break
		}
		if taken, ok := parseDate(layout, text); ok {
			capture = footage.Capture{Known: footage.Local, Time: taken}
			break
		}
	}
	capture.Camera = describe(tags["Make"], tags["Model"], tags["SerialNumber"])
	if capture.Camera == "" {
		capture.Camera = named.Camera
	}
	return capture
}

var exifFormats = map[string]imagemeta.ImageFormat{
	"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "heif": imagemeta.HEIF, "webp": imagemeta.WebP, "tiff": imagemeta.TIFF,
}

// exifText returns those of a photo's own EXIF tags that hold text, as far as
// they can be read.
func exifText(path string) map[string]string {
	file, size, err := openFile(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, 16)
	n, _ := file.Read(head)
	format, ok := exifFormats[vision.Format(head[:n])]
	if !ok {
		return nil
	}
	tags := map[string]string{}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               io.NewSectionReader(file, 0, size),
		ImageFormat:     format,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return strings.HasPrefix(tag.Namespace, "IFD0") },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if text, ok := tag.Value.(string); ok {
				tags[tag.Tag] = strings.TrimSpace(text)
			}
			return nil
		},
	})
	return tags
}

func parseDate(layout, text string) (time.Time, bool) {
	date, err := time.ParseInLocation(layout, text, time.UTC)
	return date, err == nil && footage.Plausible(date)
}

func describe(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
