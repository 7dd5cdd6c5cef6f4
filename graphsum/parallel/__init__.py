"""Where batches run: in this process, with local helpers, or on a Dask cluster."""
