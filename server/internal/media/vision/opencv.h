// The calls that gocv lacks, or cannot make safely.

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// decode_image fills the Mat image from a file's bytes, and says whether it could.
bool decode_image(const void *data, int size, int flags, void *image);

// dense_flow fills the Mat flow with the motion from the grey Mat first to the
// grey Mat second. Only Farneback's method uses the window. It returns NULL,
// or a message that the caller frees.
char *dense_flow(bool dis, int window, void *first, void *second, void *flow);

#ifdef __cplusplus
}
#endif
