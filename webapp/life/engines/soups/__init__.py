"""The kernels that run many random soups until each has stabilised. Begin with `soup_runner`."""
