"""Applies a Moodle connector's batches as ingest does, to dictionaries."""


class Reader:
    def __init__(self, moodle, course_id):
        self.moodle, self.course_id = moodle, course_id
        self.cursor, self.posts, self.surveys, self.responses = {}, {}, {}, {}
        self.batches, self.audiences = [], {}

    async def sync(self, *, full=False):
        self.batches = []
        async for batch in self.moodle.read(self.course_id, self.cursor, full=full):
            self.apply(batch)
        return self

    def apply(self, batch):
        self.batches.append(batch)
        self.cursor |= batch.cursor
        self.audiences |= batch.audiences
        self.posts |= {post.key: post for post in batch.posts}
        for listing in batch.listings:
            for key in self.posts.keys() - listing.keys:
                if key.startswith(listing.prefix):
                    del self.posts[key]
        for survey in batch.surveys:
            self.surveys[survey.key] = survey
            kept = {} if survey.complete else self.responses.get(survey.key, {})
            self.responses[survey.key] = kept | {each.key: each for each in survey.responses}

    @property
    def texts(self):
        return sorted(post.text for post in self.posts.values())

    @property
    def answers(self):
        responses = [each for survey in self.responses.values() for each in survey.values()]
        return sorted(text for response in responses for text in response.texts.values())
