//go:build !js

package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/table"
)

// xlsx writes a workbook's parts as ECMA-376 has them. Its styles are 1: a short date, 2: h:mm,
// 3: h:mm:ss, 4: one decimal and a unit, 5: a date and time with two digits for the year. A5 and A6 are merged.
func xlsx(t *testing.T, properties string, sheets ...[2]string) *bytes.Buffer {
	t.Helper()
	const (
		main      = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		links     = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s</Relationships>`
	)
	parts := map[string]string{
		"[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
		"_rels/.rels":         fmt.Sprintf(links, `<Relationship Id="w" Type="`+relations+`/officeDocument" Target="xl/workbook.xml"/>`),
		"xl/styles.xml": `<styleSheet ` + main + `><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; seconds&quot;;[Red]0"/>` +
			`<numFmt numFmtId="165" formatCode="[$-409]d/m/yy\ h:mm"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>` +
			`<xf numFmtId="20"/><xf numFmtId="21"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
	}
	var list, targets string
	for i, sheet := range sheets {
		list += fmt.Sprintf(`<sheet %s sheetId="%d" r:id="s%[2]d"/>`, sheet[0], i+1)
		targets += fmt.Sprintf(`<Relationship Id="s%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, relations)
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] = `<worksheet ` + main + `><sheetData>` + sheet[1] + `</sheetData><mergeCells><mergeCell ref="A5:A6"/></mergeCells></worksheet>`
	}
	parts["xl/workbook.xml"] = `<workbook ` + main + ` xmlns:r="` + relations + `">` + properties + `<sheets>` + list + `</sheets></workbook>`
	parts["xl/_rels/workbook.xml.rels"] = fmt.Sprintf(links, targets)

	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		fmt.Fprint(part, text)
	}
	require.NoError(t, archive.Close())
	return &file
}

func TestAWorkbooksCellsGiveTheirWholeValues(t *testing.T) {
	// Day 46082 is 1 March 2026.
	for cell, want := range map[string]string{
		`s="1"><v>46082</v>`:                            "2026-03-01",
		`s="5"><v>46082.375347222223</v>`:               "2026-03-01 09:00:30",
		`s="2"><v>6.9444444444444448E-2</v>`:            "1:40",
		`s="2"><v>0.37534722222222222</v>`:              "9:00:30",
		`s="3"><v>8.7384259259259258E-4</v>`:            "0:01:15.5",
		`s="4"><v>12.345</v>`:                           "12.345",
		`><f>0.1+0.2</f><v>0.30000000000000004</v>`:     "0.3",
		`s="1" t="inlineStr"><is><t>007</t></is>`:       "007",
		`t="inlineStr"><is><t>two&#10;"lines"</t></is>`: `"two ""lines"""`,
	} {
		sheets, err := table.Sheets("t.XLSX", xlsx(t, "", [2]string{`name="One"`, `<row r="2"><c r="B2" ` + cell + `</c></row>`}))
		require.NoError(t, err)
		require.Equal(t, []table.Sheet{{Text: "\n\t" + want + "\n"}}, sheets, cell)
	}
}

func TestAMergedCellHoldsForEachOfItsRows(t *testing.T) {
	sheets, err := table.Sheets("t.xlsx", xlsx(t, "", [2]string{`name="One"`,
		`<row r="5"><c r="A5"><v>7</v></c></row><row r="6"><c r="B6"><v>1</v></c></row><row r="7"><c r="B7"><v>2</v></c></row>`}))
	require.NoError(t, err)
	require.Equal(t, "\n\n\n\n7\n7\t1\n\t2\n", sheets[0].Text)
}

func TestAWorkbooksSheets(t *testing.T) {
	const date = `<row r="1"><c r="A1" s="1"><v>44620</v></c></row>` // old Macs count from 1904
	sheets, err := table.Sheets("t.xlsx", xlsx(t, `<workbookPr date1904="1"/>`,
		[2]string{`name="One"`, date}, [2]string{`name="Empty"`, ""}, [2]string{`name="Old" state="hidden"`, date}, [2]string{`name="Two"`, date}))
	require.NoError(t, err)
	require.Equal(t, []table.Sheet{{Name: "One", Text: "2026-03-01\n"}, {Name: "Two", Text: "2026-03-01\n"}}, sheets)

	_, err = table.Sheets("t.xlsx", xlsx(t, "", [2]string{`name="Wide"`, strings.Repeat(`<row><c r="XFD1" s="1"/></row>`, 300)}))
	require.ErrorContains(t, err, "more than 4000000 cells")

	_, err = table.Sheets("t.xlsx", strings.NewReader("path,label\n"))
	require.ErrorContains(t, err, "not a whole .xlsx workbook")
}
