package chart

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
)

// Sheet is a chart with the words that a picture on its own needs.
type Sheet struct {
	Title, Subtitle string
	Chart           Chart
	// Note is written under the drawing, or in its place.
	Note string
	// Credit is the small print.
	Credit string
}

// PNG draws the sheet in the light theme, 1,080 pixels wide.
func (s Sheet) PNG() ([]byte, error) {
	const width, margin, titleSize, zoom = 720, 20, 17, 1.5
	const inner = width - 2*margin
	page := &scene{width: width, height: 42}
	title := page.write(margin, 26, shortened(s.Title, inner*textSize/titleSize), atStart, Ink)
	title.size, title.bold = titleSize, true
	if s.Subtitle != "" {
		page.write(margin, page.height+5, shortened(s.Subtitle, inner), atStart, muted)
		page.height += lineHeight
	}
	if !s.Chart.IsEmpty() {
		page.legend(s.Chart.Legend(), margin, width-margin)
		drawing := s.Chart.layout(inner)
		page.place(drawing, margin, page.height+8)
		page.height += drawing.height + 12
	}
	for _, line := range wrapped(s.Note, inner) {
		page.write(margin, page.height+lineHeight/2, line, atStart, Ink)
		page.height += lineHeight
	}
	if s.Credit != "" {
		page.write(width-margin, page.height+lineHeight/2, shortened(s.Credit, inner), atEnd, muted).size = textSize - 2
		page.height += lineHeight - 6
	}
	page.height += margin - 6
	picture, err := page.paint(zoom)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, paletted(picture))
	return out.Bytes(), err
}

// paletted keeps the commonest colours, which makes the file a third of the size.
func paletted(picture *image.RGBA) *image.Paletted {
	const colours = 128
	// Near colours count as one, so that the edges of letters do not crowd out a thin line's.
	const keptBits = 0xF8
	key := func(i int) int {
		p := picture.Pix[i : i+3]
		return int(p[0]&keptBits)<<7 | int(p[1]&keptBits)<<2 | int(p[2])>>3
	}
	var counts [1 << 15]int
	seen := map[int]color.RGBA{}
	for i := 0; i < len(picture.Pix); i += 4 {
		k := key(i)
		if counts[k]++; counts[k]&(counts[k]-1) == 0 { // ever more rarely, so that a common shade wins
			seen[k] = color.RGBA{picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2], 0xFF}
		}
	}
	seen[len(counts)-1] = color.RGBA{0xFF, 0xFF, 0xFF, 0xFF} // the paper, among its near shades
	keys := slices.SortedFunc(maps.Keys(seen), func(a, b int) int { return cmp.Or(counts[b]-counts[a], a-b) })
	var palette color.Palette
	var indexes [len(counts)]uint8
	for _, k := range keys {
		if len(palette) < colours {
			palette = append(palette, seen[k])
		}
		indexes[k] = uint8(palette.Index(seen[k]))
	}
	out := image.NewPaletted(picture.Rect, palette)
	for i := range out.Pix {
		out.Pix[i] = indexes[key(4*i)]
	}
	return out
}
