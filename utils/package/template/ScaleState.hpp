// The vertex state of Scale<float>, for the host and the codelet alike.
#pragma once

struct ScaleState {
  float *data;
  unsigned count;
  float factor;
};
