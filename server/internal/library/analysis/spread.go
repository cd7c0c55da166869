package analysis

// Spread returns at most n items, evenly spaced. Neighbouring moments are near
// copies, so a spread of them says nearly as much as all of them.
func Spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[(2*i+1)*len(items)/(2*n)]
	}
	return chosen
}
