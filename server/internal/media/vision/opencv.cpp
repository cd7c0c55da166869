#include "opencv.h"

#include <cstring>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/video/tracking.hpp>

#ifdef __GLIBC__
#include <malloc.h>

// Optical flow takes and frees several megabytes for each picture. By default
// glibc hands them back to the kernel, which must then clear them all again.
[[maybe_unused]] static const bool keep_scratch = mallopt(M_MMAP_THRESHOLD, 4 << 20) && mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif

// gocv's IMDecode reports through a global that all threads share, and after a
// failure its IMDecodeIntoMat leaves half a picture in newer releases of OpenCV.
bool decode_image(const void *data, int size, int flags, void *image) {
  auto &out = *static_cast<cv::Mat *>(image);
  try {
    out = cv::imdecode(cv::_InputArray(static_cast<const uchar *>(data), size), flags);
    return !out.empty();
  } catch (const std::exception &) {
    return false;
  }
}

// gocv binds Farneback only from OpenCV 4.9, and DIS not at all.
char *dense_flow(bool dis, int window, void *first, void *second, void *flow) {
  const auto &a = *static_cast<cv::Mat *>(first), &b = *static_cast<cv::Mat *>(second);
  auto &out = *static_cast<cv::Mat *>(flow);
  try {
    if (dis) {
      cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM)->calc(a, b, out);
    } else {
      cv::calcOpticalFlowFarneback(a, b, out, 0.5, 3, window, 3, 5, 1.2, 0);
    }
    return nullptr;
  } catch (const std::exception &error) {
    return strdup(error.what());
  }
}
