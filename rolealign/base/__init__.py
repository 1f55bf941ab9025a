"""What every other package needs: errors, paths, progress, atomic writes and HTML."""
