package report

import (
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
)

// Past these the page lists the commonest confusions in place of the matrix,
// and only the worst groups and mistakes.
const (
	pageMatrixSide = 40
	pageGroups     = 40
	pageMistakes   = 12
)

//go:embed page.html timeline.html page.css
var pageFiles embed.FS

// WriteHTML writes evaluations of one dataset as a page that loads nothing and
// runs no script. picture gives a JPEG of a mistake's footage, or nil.
func WriteHTML(w io.Writer, picture func(Prediction) []byte, evaluations ...Evaluation) error {
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"percent":  percent,
		"interval": interval,
		"describe": Describe,
		"clock":    clock,
		"short":    short,
		"share":    func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) },
		"whole":    func(share float64) string { return fmt.Sprintf("%.0f", 100*share) },
		"best":     func(e Evaluation) bool { return e.leads(evaluations) },
		"picture": func(p Prediction) template.URL {
			if jpeg := picture(p); jpeg != nil {
				return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg))
			}
			return ""
		},
		"hasMatrix": func(e Evaluation) bool { return len(e.Activities) <= pageMatrixSide },
		"groups":    func() int { return pageGroups },
		"mistakes":  func() int { return pageMistakes },
	}).ParseFS(pageFiles, "page.html", "page.css")
	if err != nil {
		return err
	}
	return page.Execute(w, evaluations)
}

// short returns a file's name and folder. The page is made to be handed on, and
// the rest of a path may name its author.
func short(path string) string {
	return filepath.Join(filepath.Base(filepath.Dir(filepath.Clean(path))), filepath.Base(path))
}

// clock writes seconds into a video as players do.
func clock(seconds float64) string {
	tenths := int(seconds*10 + 0.5)
	if tenths >= 36000 {
		return fmt.Sprintf("%d:%02d:%02d.%d", tenths/36000, tenths/600%60, tenths/10%60, tenths%10)
	}
	return fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
}
