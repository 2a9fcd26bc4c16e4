pragma solidity >=0.7.0 <0.9.0;

contract AuctionHall {
    struct Lot {
        address payable seller;
        address payable bidder;
        uint256 price;
        uint256 closesAt;
        bool finished;
        string title;
    }

    Lot[] public lots;

    function open(string memory title, uint256 reserve, uint32 duration) public {
        lots.push(Lot(payable(msg.sender), payable(address(0)), reserve, block.timestamp + duration, false, title));
    }

    function isLive(uint256 id) public view returns (bool) {
        return !lots[id].finished;
    }

    function placeBid(uint256 id) public payable {
        Lot storage lot = lots[id];
        require(isLive(id) && msg.sender != lot.seller && msg.value > lot.price);
        address payable outbid = lot.bidder;
        uint256 owed = lot.price;
        lot.bidder = payable(msg.sender);
        lot.price = msg.value;
        if (outbid != address(0)) outbid.transfer(owed);
    }

    function finish(uint256 id) public {
        Lot storage lot = lots[id];
        require(!lot.finished && block.timestamp > lot.closesAt);
        lot.finished = true;
        if (lot.bidder != address(0)) lot.seller.transfer(lot.price);
    }
}
