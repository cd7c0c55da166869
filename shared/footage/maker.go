package footage

import "regexp"

// maker is what is known of the files that one maker's cameras or programs
// write. Every pattern is matched against text in lower case.
type maker struct {
	name string

	// mark matches the metadata of its videos, and stamp says what their containers' time means.
	mark  *regexp.Regexp
	stamp stamp
	// sharedStart says that each chapter of a recording holds the time of the first.
	sharedStart bool

	// names matches its files' names, without folder and extension. The group
	// "serial" is the camera's number. The group "time" is read with layout,
	// and is needed only where the time is not spelt in one of the usual ways.
	names      *regexp.Regexp
	layout     string
	namesInUTC bool

	// chapters match the names of the parts of a long recording. The group
	// "chapter" is the part's number, and the other groups identify the recording.
	chapters []*regexp.Regexp

	// byProducts matches the paths of files that are neither footage nor of use without it.
	byProducts *regexp.Regexp
	// links lead from a file's path to that of the footage that it belongs to.
	links []linkRule
}

// stamp is the meaning of the time in a video's container.
type stamp int

const (
	utcAtStart stamp = iota // as the standard says
	utcAtEnd
	// localAtStart is the camera's clock. A camera that records its zone writes UTC all the same.
	localAtStart
)

// linkRule replaces the end of a path that matches with original, which gives
// the path of some footage, with or without its extension.
type linkRule struct {
	relation Relation
	pattern  *regexp.Regexp
	original string
}

var re = regexp.MustCompile

// copyFolders are the usual names of a folder of smaller copies.
const copyFolders = `(?:medium|small|thumbs?|thumbnails?|previews?|prox(?:y|ies)|resized|\d{2,4}[x_]\d{2,4})`

// makers holds all that is particular to a maker, except how its metadata is
// encoded. The sources are ExifTool's tag tables, the makers' own notes, and
// what owners have reported to other programs.
var makers = []maker{
	// Action and 360-degree cameras
	{
		name: "GoPro", mark: re(`gopro`), stamp: localAtStart, sharedStart: true,
		chapters: []*regexp.Regexp{
			re(`(?:^|[^a-z])g([xhs])(?P<chapter>\d\d)(\d{4})\D`),
			re(`(?:^|[^a-z])g(?:opr|p(?P<chapter>\d\d))(\d{4})\D`), // up to the HERO5
			re(`(?:^|[^a-z])g(?:pfr|f(?P<chapter>\d\d))(\d{4})\D`), // the Fusion's two lenses
			re(`(?:^|[^a-z])g(?:pbk|b(?P<chapter>\d\d))(\d{4})\D`),
		},
		byProducts: re(`(?:/leinfo\.sav|/get_started_with_gopro\.url|/misc/card|/mdb\w*\.(?:db|bk|log))$`),
		links: []linkRule{
			{Preview, re(`/gl(\w{6})\.lrv$`), "/gx$1"},
			{Preview, re(`/gl(\w{6})\.lrv$`), "/gh$1"},
			{Smaller, re(`/gl(\d{6})\.mp4$`), "/gx$1"},
			{Smaller, re(`/gl(\d{6})\.mp4$`), "/gh$1"},
		},
	},
	{
		name:       "DJI",
		chapters:   []*regexp.Regexp{re(`^dji_(\d{4})_(?P<chapter>\d{3})\.`)},
		byProducts: re(`/misc/thm/.*\.scr$`),
		links:      []linkRule{{Metadata, re(`\.srt$`), ""}},
	},
	{
		name:       "Insta360", // The two digits after the time tell the lens.
		chapters:   []*regexp.Regexp{re(`vid_(\d{8}_\d{6}_[01]0)_(?P<chapter>\d{3})\.`)},
		byProducts: re(`/fileinfo_list\.list$`),
		links: []linkRule{
			{Preview, re(`lrv_(\d{8}_\d{6})_\d\d_(\d+)\.lrv$`), "vid_${1}_00_$2"},
			{Smaller, re(`lrv_(\d{8}_\d{6})_\d\d_(\d+)\.\w+$`), "vid_${1}_00_$2"},
			{OtherView, re(`(vid_\d{8}_\d{6})_10_(\d+)\.\w+$`), "${1}_00_$2"},
		},
	},

	// Body and dash cameras
	{name: "Axon", names: re(`^axon_.*_(?P<time>\d{4}-\d\d-\d\d_\d{4})(?:_(?P<serial>x\w+))?(?:\D|$)`), layout: "2006-01-02_1504"},
	{
		name:       "BlackVue",
		byProducts: re(`\.(?:3gf|gps)$|/blackvue/config/`),
		links: []linkRule{
			{Smaller, re(`(_\d{6}_[a-z][fri])s\.mp4$`), "$1"},
			{OtherView, re(`(_\d{6}_[a-z])[ri]\.mp4$`), "${1}f"},
		},
	},
	{
		name: "Nextbase", names: re(`^(?P<time>\d{6}_\d{6})_\d{3}_[fr][hl]$`), layout: "060102_150405",
		links: []linkRule{
			{Smaller, re(`(_\d{3}_[fr])l\.mp4$`), "${1}h"},
			{OtherView, re(`(_\d{3}_)rh\.mp4$`), "${1}fh"},
		},
	},
	{name: "Tesla", links: []linkRule{{OtherView, re(`(_\d\d-\d\d-\d\d)-(?:back|(?:left|right)_\w+)\.mp4$`), "${1}-front"}}},
	// Most other small cameras are built on one of these two chips. They have no zone
	// to set, so their time is taken to be local, which no report has confirmed.
	{name: "Ambarella", mark: re(`ambarella`), stamp: localAtStart, links: []linkRule{{Smaller, re(`_thm\.mp4$`), ""}}},
	{name: "Novatek", mark: re(`nvt-im|cardv-turnkey`), stamp: localAtStart},

	// Camcorders and system cameras
	{name: "AVCHD", byProducts: re(`\.(?:cpi|clpi|mpl|mpls|bdm|bdmv|tid|tdt)$`)},
	{
		name:       "Sony",
		byProducts: re(`/(?:m4root|xdroot|database)/.*\.(?:xml|bim|bin)$|/avf_info/|/sonycard\.ind$|\.(?:modd|moff)$`),
		links: []linkRule{
			{Metadata, re(`m01\.xml$`), ""},
			{Smaller, re(`/sub/([^/]+)s\d\d\.mp4$`), "/clip/$1"},
			{Poster, re(`/thmbnl/([^/]+)t\d\d\.jpg$`), "/clip/$1"},
		},
	},
	{name: "Canon", byProducts: re(`\.ctg$`)},
	{name: "Fujifilm", mark: re(`fujifilm`), stamp: localAtStart, byProducts: re(`/(?:ffdb|upd)/[^/]*\.(?:db|dat)$`)},
	{name: "Nikon", mark: re(`nikon`), stamp: localAtStart, byProducts: re(`/(?:nikon001\.dsc|nc_fllst\.dat)$`)},
	{name: "Olympus", mark: re(`olympus`), stamp: localAtStart},
	{name: "Panasonic", byProducts: re(`/(?:pana_grp|ad_lumix)/.*\.(?:dat|htm|tmp|xml)$`)},
	{name: "Pentax", mark: re(`pentax`), stamp: localAtStart},

	// Phones, and what their photos pass through
	{name: "Android", mark: re(`com\.android\.version`), stamp: utcAtEnd},
	{name: "Pixel", names: re(`^pxl_`), namesInUTC: true, byProducts: re(`/pxl_[^/]*\.mp$`)},
	{
		name: "Apple", byProducts: re(`\.aae$`),
		links: []linkRule{
			{LiveVideo, re(`(?:_hevc)?\.(?:mov|mp4)$`), ""},
			{Version, re(`/img_e(\d+)\.\w+$`), "/img_$1"},
			{Version, re(`\.jpe?g$`), ".heic"},
		},
	},
	{
		name: "Google Takeout",
		byProducts: re(`(?:/archive_browser\.html|\.supplemental-metadata(?:\(\d+\))?\.json|` +
			`/(?:metadata|print-subscriptions|shared_album_comments|user-generated-memory-titles)\.json)$`),
		links: []linkRule{
			// ".supplemental-metadata" may be cut anywhere, and the "(1)" of a second file follows it.
			{Metadata, re(`(\.\w+)(?:\.s[a-z-]*|\.)?(\(\d+\))?\.json$`), "$2$1"},
			{Metadata, re(`\.json$`), ""},
			{Version, re(`-edited\.\w+$`), ""},
		},
	},
	{name: "Dropbox", names: re(`^(?:photo|video) (?P<time>[a-z]{3} \d+ \d{4}, \d+ \d\d \d\d [ap]m)`), layout: "Jan 2 2006, 3 04 05 pm"},
	{name: "Zoom", names: re(`^gmt\d{8}-`), namesInUTC: true},

	// Lifelog cameras
	{name: "Autographer", names: re(`^b\d{8}_(?P<serial>[0-9a-z]{6})_`), byProducts: re(`(?:\.res|/image_table\.txt)$`)},
	{name: "Narrative", byProducts: re(`/meta/\d{6}\.(?:json|snap)$`)},

	{
		name: "any camera or system",
		byProducts: re(`(?:\.thm|\.xmp|/thumbs\.db|/desktop\.ini|/autorun\.inf|` +
			`/misc/(?:[^/]+/)?(?:version\.txt|[^/]*\.(?:db|gis|idx|log|mrk)))$`),
		links: []linkRule{
			{Metadata, re(`\.(?:thm|xmp)$`), ""},
			{Preview, re(`\.lr[vf]$`), ""},
			{Smaller, re(`/` + copyFolders + `/([^/]+?)(?:_proxy)?\.\w+$`), "/$1"}, // as in Oxford's camera browser
			{Smaller, re(`/` + copyFolders + `/([^/]+)\.\w+$`), "/full/$1"},
			{Smaller, re(`/thumb(?:s?|nails?)/([^/]+)\.\w+$`), "/medium/$1"},
			{Smaller, re(`[-_.](?:proxy|preview|thumb|thumbnail)\.\w+$`), ""},
		},
	},
}

// groups returns the text of a pattern's named groups, or nil if there is no
// pattern or it does not match.
func groups(pattern *regexp.Regexp, text string) map[string]string {
	if pattern == nil {
		return nil
	}
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	found := map[string]string{}
	for i, name := range pattern.SubexpNames()[1:] {
		found[name] += match[i+1] // the unnamed ones are joined under ""
	}
	return found
}
