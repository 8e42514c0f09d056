<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="14" type="water"/>
 <tile id="16" type="brick"/>
 <tile id="18" type="pine"/>
 <tile id="19" type="bush"/>
 <tile id="20" type="boulder"/>
 <tile id="21" type="fence"/>
 <tile id="22" type="barrel"/>
 <tile id="23" type="taken"/>
 <tile id="24" type="thicket"/>
</tileset>
