MC_TEXTURE(art, "stock/sprites.png", CI4);
