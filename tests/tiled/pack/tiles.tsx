<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="tiles.png" width="54" height="36"/>
 <tile id="2" type="brick"/>
 <tile id="3" type="low_wall"/>
 <tile id="4">
  <properties>
   <property name="kind" value="stairs"/>
  </properties>
 </tile>
 <tile id="5" type="air"/>
</tileset>
