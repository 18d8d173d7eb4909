"""The pictures of a post: laid out once as shapes, and then written as SVG or PNG."""
