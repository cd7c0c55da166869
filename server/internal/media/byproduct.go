package media

import (
	"os"

	"egolens/server/internal/metadata"
	"egolens/shared/footage"
)

// ByProducts returns those of some files that only repeat or describe footage
// among them, or that a camera or a system wrote for its own use.
func ByProducts(paths []string) map[string]bool { return footage.ByProducts(paths, confirm) }

// confirm reports whether a file is what its name suggests.
func confirm(link footage.Link) bool {
	switch link.Relation {
	case footage.Metadata:
		return metadata.Sidecar(link.Path).Known != footage.Nothing
	case footage.LiveVideo:
		video, err := openVideo(link.Path)
		if err != nil {
			return false
		}
		defer video.Close()
		return metadata.IsLivePhoto(video.Tag)
	case footage.Version:
		return !takenApart(link.Path, link.Original)
	default:
		file, err := os.Stat(link.Path)
		original, originalErr := os.Stat(link.Original)
		return err == nil && originalErr == nil && file.Size() <= original.Size() && !takenApart(link.Path, link.Original)
	}
}

// takenApart reports whether two files' EXIF tags put them in different seconds.
func takenApart(a, b string) bool {
	first := photoCapture(a)
	if first.Known == footage.Nothing {
		return false
	}
	second := photoCapture(b)
	return second.Known != footage.Nothing && footage.Reading(first.Time).Unix() != footage.Reading(second.Time).Unix()
}
