package footage_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
)

// The layouts are those that makers document or owners report. A dash marks a by-product.
func TestByProducts(t *testing.T) {
	for name, card := range map[string]string{
		"GoPro": `DCIM/100GOPRO/GX010042.MP4 -DCIM/100GOPRO/GL010042.LRV -DCIM/100GOPRO/GX010042.THM -DCIM/leinfo.sav
			-MISC/version.txt -Get_started_with_GoPro.url DCIM/100GOPRO/GX010042.WAV DCIM/100GOPRO/GOPR0043.GPR`,
		"DJI": `DCIM/DJI_001/DJI_0001.MP4 -DCIM/DJI_001/DJI_0001.LRF -DCIM/DJI_001/DJI_0001.SRT -MISC/THM/DJI_001/DJI_0001.SCR
			MISC/holiday.jpg MISC/holiday.dng`,
		"Insta360": `VID_20240416_143628_00_005.insv VID_20240416_143628_10_005.insv -LRV_20240416_143628_11_005.insv
			PRO_VID_20240416_150000_00_006.mp4 -PRO_LRV_20240416_150000_01_006.mp4 LRV_20240416_160000_11_007.insv`,
		"previews": `GL010001.LRV DJI_0002.LRF GOPR0003.MP4 -GOPR0003.LRV GHAA0004.MP4 -GLAA0004.LRV GOPR0005.JPG GOPR0005.LRV
			VID_20240416_143628_00_005.insv -LRV_20240416_143628_01_005.lrv LRV_20240416_160000_01_007.lrv`,
		"Sony": `M4ROOT/CLIP/C0001.MP4 -M4ROOT/CLIP/C0001M01.XML -M4ROOT/SUB/C0001S03.MP4 -M4ROOT/THMBNL/C0001T01.JPG
			-M4ROOT/MEDIAPRO.XML -AVF_INFO/AVIN0001.BNP M4ROOT/SUB/C0002S03.MP4`,
		"AVCHD":    `BDMV/STREAM/00000.MTS -BDMV/CLIPINF/00000.CPI -BDMV/PLAYLIST/00000.MPL -BDMV/INDEX.BDM -AVCHDTN/THUMB.TID`,
		"Nextbase": `240821_180010_001_FH.MP4 -240821_180010_001_FL.MP4 240821_180010_001_RH.MP4`,
		"Apple":    `IMG_0101.HEIC -IMG_0101.MOV -IMG_0101.JPG -IMG_E0101.HEIC -IMG_0101.AAE IMG_0102.MOV IMG_E0103.JPG`,
		"Takeout": `a.jpg -a.jpg.supplemental-metadata.json b.jpg -b.jpg.suppl.json b(1).jpg -b.jpg.suppl(1).json c.mp4 -c.mp4.json
			-a-edited.jpg -metadata.json labels.json
			Screenshot_20240301-100000_A_very_long_app_name_indeed.png -Screenshot_20240301-100000_A_very_long_app_nam.json`,
		"Oxford":    `P1/a.JPG -P1/medium/a.JPG -P1/thumbnail/a.JPG P1/medium/b.JPG -P1/thumbnail/b.JPG P2/a.JPG`,
		"Windows":   `P1\a.JPG -P1\Medium\A.jpg -P1\Thumbs.db`,
		"Narrative": `2014/06/23/073002.jpg -2014/06/23/meta/073002.json -2014/06/23/meta/073002.snap`,
		"classes":   `small/1.jpg medium/1.jpg large/1.jpg 1.mp4 notes.txt`,
	} {
		var paths, want []string
		for line := range strings.FieldsSeq(card) {
			path, byProduct := strings.CutPrefix(line, "-")
			if paths = append(paths, path); byProduct {
				want = append(want, path)
			}
		}
		found := footage.ByProducts(paths, func(link footage.Link) bool { return link.Relation != footage.OtherView })
		require.ElementsMatch(t, want, slices.Collect(maps.Keys(found)), name)
	}
}

func TestAnUnconfirmedLinkMakesNoByProduct(t *testing.T) {
	require.Empty(t, footage.ByProducts([]string{"a.jpg", "a.mov", "a.json", "small/a.jpg"}, func(footage.Link) bool { return false }))
}

func BenchmarkCard(b *testing.B) {
	var paths []string
	for i := range 10_000 {
		paths = append(paths, fmt.Sprintf("/media/ana/CARD/DATA/2026-03-01/B%08d_21I51Q_20260301_%02d%02d00E.JPG", i, i/60%24, i%60))
	}
	b.Run("ByProducts", func(b *testing.B) {
		for b.Loop() {
			footage.ByProducts(paths, func(footage.Link) bool { return true })
		}
	})
	b.Run("NameTimes", func(b *testing.B) {
		for b.Loop() {
			footage.NameTimes(paths)
		}
	})
}
