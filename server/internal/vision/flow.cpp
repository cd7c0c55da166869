// gocv binds Farneback only from OpenCV 4.9, and DIS not at all.

#include "flow.h"

#include <cstring>
#include <opencv2/video/tracking.hpp>

char *dense_flow(bool dis, void *first, void *second, void *flow) {
  const auto &a = *static_cast<cv::Mat *>(first), &b = *static_cast<cv::Mat *>(second);
  auto &out = *static_cast<cv::Mat *>(flow);
  try {
    if (dis) {
      cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM)->calc(a, b, out);
    } else {
      cv::calcOpticalFlowFarneback(a, b, out, 0.5, 3, 15, 3, 5, 1.2, 0);
    }
    return nullptr;
  } catch (const std::exception &error) {
    return strdup(error.what());
  }
}
