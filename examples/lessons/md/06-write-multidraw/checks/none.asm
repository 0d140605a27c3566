segments = 0
cameraX = 0
cameraY = 0
