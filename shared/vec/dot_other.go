//go:build !amd64

package vec

// Gonum has vector instructions for float32 on amd64 only. Elsewhere these
// unrolled loops take less than half the time of its plain ones.

// Dot returns x·y. The vectors have one length.
func Dot(x, y []float32) float32 {
	var even, odd float32
	i := 0
	for ; i+16 <= len(x); i += 16 {
		a, b := (*[16]float32)(x[i:i+16]), (*[16]float32)(y[i:i+16])
		even += (a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]) + (a[4]*b[4] + a[5]*b[5] + a[6]*b[6] + a[7]*b[7])
		odd += (a[8]*b[8] + a[9]*b[9] + a[10]*b[10] + a[11]*b[11]) + (a[12]*b[12] + a[13]*b[13] + a[14]*b[14] + a[15]*b[15])
	}
	for ; i < len(x); i++ {
		even += x[i] * y[i]
	}
	return even + odd
}

// Dots returns the products of x0 and x1 with y0 and y1. Each value that is
// loaded serves twice, which as WebAssembly saves a quarter of the time.
func Dots(x0, x1, y0, y1 []float32) [2][2]float32 {
	var sums [2][2]float32
	for ; len(x0) >= pieceLen; x0, x1, y0, y1 = x0[pieceLen:], x1[pieceLen:], y0[pieceLen:], y1[pieceLen:] {
		addDots(&sums, (*piece)(x0), (*piece)(x1), (*piece)(y0), (*piece)(y1))
	}
	return [2][2]float32{{sums[0][0] + Dot(x0, y0), sums[0][1] + Dot(x0, y1)}, {sums[1][0] + Dot(x1, y0), sums[1][1] + Dot(x1, y1)}}
}

const pieceLen = 512

// piece has a fixed length, so a loop over it checks no bounds.
type piece = [pieceLen]float32

func addDots(sums *[2][2]float32, x0, x1, y0, y1 *piece) {
	_, _, _, _ = *x0, *x1, *y0, *y1 // keeps the checks for nil out of the loop
	var ac, ad, bc, bd float32
	for i := 0; i <= pieceLen-4; i += 4 {
		a, b := (*[4]float32)(x0[i:i+4]), (*[4]float32)(x1[i:i+4])
		c, d := (*[4]float32)(y0[i:i+4]), (*[4]float32)(y1[i:i+4])
		ac += a[0]*c[0] + a[1]*c[1] + a[2]*c[2] + a[3]*c[3]
		ad += a[0]*d[0] + a[1]*d[1] + a[2]*d[2] + a[3]*d[3]
		bc += b[0]*c[0] + b[1]*c[1] + b[2]*c[2] + b[3]*c[3]
		bd += b[0]*d[0] + b[1]*d[1] + b[2]*d[2] + b[3]*d[3]
	}
	*sums = [2][2]float32{{sums[0][0] + ac, sums[0][1] + ad}, {sums[1][0] + bc, sums[1][1] + bd}}
}

// AddScaled adds a × x to dst. The vectors have one length.
func AddScaled(dst []float32, a float32, x []float32) {
	i := 0
	for ; i+8 <= len(x); i += 8 {
		d, s := (*[8]float32)(dst[i:i+8]), (*[8]float32)(x[i:i+8])
		d[0], d[1], d[2], d[3] = d[0]+a*s[0], d[1]+a*s[1], d[2]+a*s[2], d[3]+a*s[3]
		d[4], d[5], d[6], d[7] = d[4]+a*s[4], d[5]+a*s[5], d[6]+a*s[6], d[7]+a*s[7]
	}
	for ; i < len(x); i++ {
		dst[i] += a * x[i]
	}
}

// Combine adds Σᵢ coefficients[i] × rows[i] to dst. The rows have its length.
func Combine(dst, coefficients []float32, rows [][]float32) {
	for ; len(rows) >= 4; coefficients, rows = coefficients[4:], rows[4:] {
		a, b, c, d := coefficients[0], coefficients[1], coefficients[2], coefficients[3]
		i := 0
		for ; i+4 <= len(dst); i += 4 {
			sum := (*[4]float32)(dst[i : i+4])
			w, x := (*[4]float32)(rows[0][i:i+4]), (*[4]float32)(rows[1][i:i+4])
			y, z := (*[4]float32)(rows[2][i:i+4]), (*[4]float32)(rows[3][i:i+4])
			sum[0] += a*w[0] + b*x[0] + c*y[0] + d*z[0]
			sum[1] += a*w[1] + b*x[1] + c*y[1] + d*z[1]
			sum[2] += a*w[2] + b*x[2] + c*y[2] + d*z[2]
			sum[3] += a*w[3] + b*x[3] + c*y[3] + d*z[3]
		}
		for ; i < len(dst); i++ {
			dst[i] += a*rows[0][i] + b*rows[1][i] + c*rows[2][i] + d*rows[3][i]
		}
	}
	for i, row := range rows {
		AddScaled(dst, coefficients[i], row)
	}
}

// Max raises each value of dst to that of x, where that is greater. The vectors have one length.
func Max(dst, x []float32) {
	for i, value := range x[:len(dst)] {
		if value > dst[i] { // in WebAssembly the built-in max is a call to the runtime
			dst[i] = value
		}
	}
}
