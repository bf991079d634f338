"""A published site as files: its ZIP, and its folder. The pages themselves are made in `companion.views.site`."""
