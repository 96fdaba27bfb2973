<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd">
<channel>
  <title>{{ outlet.name }}</title>
  <link>{{ address }}/</link>
  <description>A sample outlet. Its news is fiction.</description>
  <language>en</language>
  {%- for article in outlet.articles|sort(attribute="hours_ago") %}
  <item>
    <title>{{ article.title }}</title>
    <link>{{ address }}/{{ article.slug }}.html</link>
    <guid>{{ address }}/{{ article.slug }}.html</guid>
    <pubDate>{{ article.hours_ago|ago|rfc822 }}</pubDate>
    <dc:creator>{{ article.author }}</dc:creator>
    {%- if "points" in article %}
    <comments>{{ address }}/thread/{{ article.slug }}</comments>
    <description>{% filter forceescape %}<p>Points: {{ article.points }}</p><p># Comments: {{ article.comments }}</p>{% endfilter %}</description>
    {%- elif "hover" in article %}
    <description>{% filter forceescape %}<img src="{{ address }}/comics/{{ article.slug }}.png" title="{{ article.hover }}">{% endfilter %}</description>
    {%- else %}
    <description>{{ article.teaser }}</description>
    {%- endif %}
    {%- if "seconds" in article %}
    <enclosure url="{{ address }}/{{ article.slug }}.mp3" type="audio/mpeg" length="0"/>
    <itunes:duration>{{ article.seconds }}</itunes:duration>
    {%- endif %}
    {%- if outlet.get("full_text") %}
    <content:encoded>{% filter forceescape %}{% include "text.html" %}{% endfilter %}</content:encoded>
    {%- endif %}
  </item>
  {%- endfor %}
</channel>
</rss>
