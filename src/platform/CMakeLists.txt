add_layer(platform PUBLIC broadside_base)
