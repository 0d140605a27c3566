MC_TEXTURE(art, "stock/atlas.png", CI4);
