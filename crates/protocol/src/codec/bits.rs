//! Exponential-Golomb codes, most significant bit first: 0 takes one bit, ±1 three, ±2 five.

/// The bits in which a column's width is written.
pub(crate) const WIDTH_BITS: u32 = 6;

/// Turns 0, -1, 1 and -2 into 0, 1, 2 and 3.
#[inline(always)]
pub(crate) fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

#[inline(always)]
fn from_zigzag(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}

pub(crate) struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, pending: 0, count: 0 }
    }

    /// At most 32 at once.
    #[inline(always)]
    pub fn bits(&mut self, value: u64, width: u32) {
        self.pending = self.pending << width | value;
        self.count += width;
        if self.count >= 32 {
            self.count -= 32;
            self.out.extend_from_slice(&((self.pending >> self.count) as u32).to_be_bytes());
        }
    }

    #[inline(always)]
    pub fn bit(&mut self, value: bool) {
        self.bits(value.into(), 1);
    }

    /// The value's [`zigzag`] must fit in `width` bits.
    #[inline(always)]
    pub fn fixed(&mut self, value: i32, width: u32) {
        self.bits(zigzag(value).into(), width);
    }

    #[inline(always)]
    pub fn signed(&mut self, value: i32) {
        self.unsigned(zigzag(value));
    }

    #[inline(always)]
    pub fn unsigned(&mut self, value: u32) {
        let code = u64::from(value) + 1;
        let zeros = code.ilog2();
        if zeros < 16 {
            self.bits(code, 2 * zeros + 1);
        } else {
            self.bits(0, zeros);
            self.bits(1, 1);
            self.bits(code - (1 << zeros), zeros);
        }
    }

    /// Pads the last byte with zeros.
    #[inline]
    pub fn finish(self) {
        let bytes = ((self.pending << (32 - self.count)) as u32).to_be_bytes();
        self.out.extend_from_slice(&bytes[..self.count.div_ceil(8) as usize]);
    }
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn bit(&mut self) -> Option<bool> {
        let bit = self.bytes.get(self.position / 8)? << (self.position % 8) >= 0x80;
        self.position += 1;
        Some(bit)
    }

    /// At most 32 at once.
    pub fn bits(&mut self, width: u32) -> Option<u32> {
        (0..width).try_fold(0, |bits, _| Some(bits << 1 | u32::from(self.bit()?)))
    }

    pub fn fixed(&mut self, width: u32) -> Option<i32> {
        self.bits(width).map(from_zigzag)
    }

    pub fn signed(&mut self) -> Option<i32> {
        self.unsigned().map(from_zigzag)
    }

    /// A number from 0 to `most`.
    pub fn count(&mut self, most: usize) -> Option<usize> {
        self.unsigned().map(|count| count as usize).filter(|&count| count <= most)
    }

    #[inline(always)]
    fn unsigned(&mut self) -> Option<u32> {
        let mut zeros = 0;
        while !self.bit()? {
            zeros += 1;
            if zeros > 32 {
                return None;
            }
        }
        let code = (0..zeros).try_fold(1, |code, _| Some(code << 1 | u64::from(self.bit()?)))?;
        u32::try_from(code - 1).ok()
    }
}
