package metadata

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"egolens/shared/footage"
)

var (
	narrativeName = regexp.MustCompile(`^\d{6}$`)
	// turnedName matches what TurnedName makes of the name of a copy in the Library.
	turnedName = regexp.MustCompile(`_x[0-9a-f]{12}_r(90|180|270)\.\w+$`)
)

// TurnedName notes a turn in the name of a photo's copy in the Library. The copy
// has the original's bytes and no sidecar, so nothing else can hold it.
func TurnedName(name string, turn int) string {
	if turn == 0 {
		return name
	}
	return fmt.Sprintf("%s_r%d%s", strings.TrimSuffix(name, path.Ext(name)), turn, path.Ext(name))
}

// Turn returns the degrees clockwise by which a photo must be turned because of
// something outside its file, and reports whether a Narrative Clip took it. That
// camera writes no orientation, but keeps the pull of gravity in meta/NAME.json.
func Turn(photo string) (degrees int, narrative bool) {
	if match := turnedName.FindStringSubmatch(photo); match != nil {
		degrees, _ = strconv.Atoi(match[1])
		return degrees, false
	}
	stem := strings.TrimSuffix(filepath.Base(photo), filepath.Ext(photo))
	if !narrativeName.MatchString(stem) {
		return 0, false
	}
	var sidecar struct {
		Gravity struct{ Samples [][3]float64 } `json:"acc_data"`
	}
	_ = json.Unmarshal(readFile(filepath.Join(filepath.Dir(photo), "meta", stem+".json")), &sidecar) // other JSON leaves no sample
	if len(sidecar.Gravity.Samples) == 0 {
		return 0, false
	}
	// Some programs write the orientation into the photo and leave the sidecar.
	if data := readFile(photo); footage.HasOrientation(bytes.NewReader(data), int64(len(data))) {
		return 0, true
	}
	return uprightTurn(sidecar.Gravity.Samples[0]), true
}

// uprightTurn goes by the axis of the picture along which gravity pulls most. It
// is in thousandths of g, and an upright camera reads -1000 for x.
func uprightTurn(gravity [3]float64) int {
	const lyingFlat = 250
	switch x, y := gravity[0], gravity[1]; {
	case math.Hypot(x, y) < lyingFlat || -x >= math.Abs(y):
		return 0
	case x >= math.Abs(y):
		return 180
	case y > 0:
		return 90
	}
	return 270
}
