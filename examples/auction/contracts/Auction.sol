pragma solidity ^0.8.20;

/// An English auction in which anybody may sell a lot.
contract Auction {
    struct Lot {
        address seller;
        uint256 deadline;
        address leader;
        uint256 topBid;
        bool closed;
    }

    Lot[] public lots;
    mapping(address => uint256) public credit;

    function createLot(uint32 duration) external {
        lots.push(Lot(msg.sender, block.timestamp + duration, address(0), 0, false));
    }

    function bid(uint256 id) external payable {
        Lot storage lot = lots[id];
        require(!lot.closed && block.timestamp < lot.deadline, "bidding is over");
        require(msg.sender != lot.seller, "the seller may not bid");
        require(msg.value > lot.topBid, "the bid is too low");
        credit[lot.leader] += lot.topBid;
        lot.leader = msg.sender;
        lot.topBid = msg.value;
    }

    function cancel(uint256 id) external {
        Lot storage lot = lots[id];
        require(msg.sender == lot.seller, "only the seller may cancel");
        require(!lot.closed, "the lot is closed");
        lot.closed = true;
        credit[lot.leader] += lot.topBid;
    }

    function finalize(uint256 id) external {
        Lot storage lot = lots[id];
        require(!lot.closed, "the lot is closed");
        require(block.timestamp >= lot.deadline, "bidding is not over");
        lot.closed = true;
        payable(lot.seller).transfer(lot.topBid);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}
