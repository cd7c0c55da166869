package wire

import (
	"errors"

	"egolens/shared/feature"
)

// DownloadState says how far a tower's weights have come.
type DownloadState string

// The states. A download that was cancelled is Absent again.
const (
	Absent      DownloadState = "absent"
	Failed      DownloadState = "failed"
	Downloading DownloadState = "downloading"
	Ready       DownloadState = "ready"
	Off         DownloadState = "off" // the server has been told to do without the towers
)

// Download describes the weights of a tower.
type Download struct {
	State DownloadState `json:"state"`
	// Done of Total bytes are there. A download that has stopped resumes from Done.
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
	// Problem gives the cause and the remedy in the state Failed.
	Problem string `json:"problem,omitzero"`
}

// Has reports whether the extractor has a tower's weights.
func (s Status) Has(tower feature.Tower) bool { return s.Downloads[tower].State == Ready }

// MissingTower returns the tower for want of which a request failed, or "" for any other error.
func MissingTower(err error) feature.Tower {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure.Missing
	}
	return ""
}
