"""What every layer needs: errors, files, text, the cache, the results store and workers."""
