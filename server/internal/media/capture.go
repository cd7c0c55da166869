package media

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"egolens/server/internal/media/metadata"
	"egolens/shared/footage"
)

// Captures returns when each photo was taken and each video began, from the
// file's metadata, its sidecars, or its name and folder. Give it whole folders:
// names are judged together, and each chapter of a recording starts where the
// one before ends. A file that tells nothing, or cannot be read, gets no error
// but footage.Nothing; only a cancelled context fails.
func Captures(ctx context.Context, paths []string) ([]footage.Capture, error) {
	captures, lengths := footage.NameTimes(paths), make([]time.Duration, len(paths))
	beside, narrative := sidecars{}, map[string]bool{}
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if footage.KindOf(path) == footage.Video {
			header := videoHeader(path, beside.of(path))
			captures[i] = header.Resolve(captures[i])
			lengths[i] = captures[i].OnClock(header.Length)
			continue
		}
		own := photoCapture(path)
		if own.Known == footage.Nothing { // only then is its folder listed
			for _, sidecar := range beside.of(path) {
				own = own.Or(metadata.Sidecar(sidecar))
			}
		}
		if captures[i] = own.Or(captures[i]); captures[i].Known == footage.Nothing {
			captures[i] = captures[i].Or(metadata.EmbeddedXMP(path))
		}
		var byNarrative bool
		if captures[i].Turn, byNarrative = metadata.Turn(path); byNarrative && own.Known == footage.Nothing {
			narrative[filepath.Dir(path)] = true
		}
	}

	for i, path := range paths {
		if narrative[filepath.Dir(path)] && captures[i].Known == footage.Local { // A Narrative Clip names its photos in UTC.
			captures[i].Known = footage.Instant
		}
	}
	chainChapters(paths, captures, lengths)
	return captures, nil
}

// chainChapters has each chapter start where the one before ends, if that is known.
func chainChapters(paths []string, captures []footage.Capture, lengths []time.Duration) {
	for _, chapters := range footage.Recordings(paths, captures) {
		for n, i := range chapters[1:] {
			if before := chapters[n]; lengths[before] > 0 && captures[before].Known != footage.Nothing {
				captures[i].Known, captures[i].Time = captures[before].Known, captures[before].Time.Add(lengths[before])
			}
		}
	}
}

// sidecars holds, for each folder that has been listed, the sidecars of each name in it.
type sidecars map[string]map[string][]string

// of returns the paths of a file's sidecars.
func (s sidecars) of(path string) []string {
	folder, name := filepath.Split(path)
	if s[folder] == nil {
		s[folder] = map[string][]string{}
		entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be listed has no sidecars
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		for _, link := range footage.Links(names) {
			if link.Relation == footage.Metadata {
				s[folder][link.Original] = append(s[folder][link.Original], folder+link.Path)
			}
		}
	}
	return s[folder][name]
}

// videoHeader returns what a video and its sidecars say. That is nothing if it cannot be read.
func videoHeader(path string, sidecars []string) footage.Header {
	file, size, err := openFile(path)
	if err != nil {
		return footage.Header{}
	}
	defer file.Close()
	video, err := openVideo(path)
	if err != nil {
		return footage.Header{}
	}
	defer video.Close()

	container := metadata.Container{Tag: video.Tag, Rate: video.Rate(), Sound: video.HasSound()}
	if video.Indexed() {
		container.Length = time.Duration(video.Duration() * float64(time.Second))
	}
	if video.Codec() == "h264" {
		if packet, err := video.Read(); err == nil {
			defer packet.Free()
			container.FirstFrame = packet.Data()
		}
	}
	return metadata.Video(io.NewSectionReader(file, 0, size), container, sidecars)
}

// photoCapture returns what a photo's EXIF tags say.
func photoCapture(path string) footage.Capture {
	file, size, err := openFile(path)
	if err != nil {
		return footage.Capture{}
	}
	defer file.Close()
	return footage.PhotoCapture(file, size, footage.Capture{})
}
