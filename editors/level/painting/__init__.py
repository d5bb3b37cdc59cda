"""The one painter of levels. It uses only QImage, so it also works on a worker thread."""
